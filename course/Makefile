# The stage that `make run` plays, and the last one that is tested.
STAGE ?= 3
DYAD ?= dyad
export CARGO_TARGET_DIR ?= target

.PHONY: build run test sessions check clean

build:
	cargo build --release
	cp -f "$(CARGO_TARGET_DIR)/release/course" engine

# Silent, because XBoard reads every line: xboard -fcp "make run"
run:
	@exec ./engine $(STAGE)

test:
	cargo test $(addprefix --test stage,$(shell seq $(STAGE)))

sessions: build
	$(DYAD) session $(addprefix sessions/stage,$(shell seq $(STAGE))) -- ./engine $(STAGE)

check: build
	$(DYAD) check --stage $(STAGE) --save failures -- ./engine $(STAGE)

clean:
	rm -f engine
	cargo clean
