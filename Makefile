# EXE=path names the program, PORTABLE=1 makes it run on any processor, EVALFILE=path embeds another network.
EXE ?= engine
export EXE PORTABLE EVALFILE PREFIX DESTDIR

# The scripts go through sh, because a zip of the source, such as OpenBench unpacks, loses their execute bits.
.PHONY: build run play quick test bench release install uninstall clean

build:
	@sh scripts/build.sh

# Silent, and without a build if the program is there, because xboard may be reading: -fcp "make run".
run: | $(EXE)
	@exec $(abspath $(EXE))

play: build
	@sh scripts/play.sh

# The tests that need nothing but Rust.
quick:
	cargo test --workspace --locked --lib --bins --examples --test logic --test controller --test sessions --test lab

test:
	@sh scripts/test.sh

bench:
	@sh scripts/bench.sh $(COUNTERS)

release:
	@sh scripts/release.sh $(TARGETS)

install: | $(EXE)
	@sh scripts/install.sh

uninstall:
	@sh scripts/install.sh --uninstall

clean:
	rm -f $(EXE) $(EXE).exe
	cargo clean

$(EXE):
	@sh scripts/build.sh --quiet
