# The stage that `make run` plays, and the last one that `make test` tests.
STAGE ?= 3
export CARGO_TARGET_DIR ?= target

.PHONY: build run test clean

build:
	cargo build --release
	cp -f "$(CARGO_TARGET_DIR)/release/course" engine

# Silent, because XBoard reads every line: xboard -fcp "make run"
run:
	@exec ./engine $(STAGE)

test:
	cargo test $(addprefix --test stage,$(shell seq $(STAGE)))

clean:
	rm -f engine
	cargo clean
