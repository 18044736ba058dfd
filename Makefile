FUZZ_SECONDS ?= 600
RELEASE := cfa477d
# The rows of `formats!`.
FORMATS := $(shell sed -n 's/^    \([A-Z][a-z0-9]*\) => .*/\1/p' src/format/judges/mod.rs | tr A-Z a-z)
READERS := auto $(FORMATS) archives checkpoints comparison listings shards shards2
# The code in which a slip could give a wrong count or verdict, and the arguments of `cargo test` that must notice.
MUTATE ?= src/board/*.rs src/engine/**/*.rs src/plan/*.rs src/run/*.rs src/question/**/*.rs src/store/shard/deal/*.rs \
	src/verdict/**/*.rs
MUTANT_TARGETS ?= --lib --test=library
MUTANT_TESTS ?=
# Unoptimised, each of these takes minutes.
SLOW_TESTS := identities published_counts largest_sizes every_thread_count batch_of_17 long_lists thinned_boards \
	double_loop
# Such as `--shard 0/10 --sharding round-robin` for a sample.
MUTANT_FLAGS ?=
# Compiled by rustc alone, so cargo does not see them.
LOOSE_SOURCES := src/submission/main.rs tests/programs/lister.rs tests/programs/planted.rs tests/programs/right.rs

.PHONY: help build run test test-slow lint lint-macos semver bench bench-long bench-planner bench-estimate chart submission formats fuzz mutants \
	mutants-join mutants-sieve mutants-judge dist test-windows test-arm test-tools test-cluster test-parallel test-slurm

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build target/release/nqueens
	cargo build --release

run: ## Count the sample board
	cargo run --release < fixtures/sample.in

test: ## Run the tests
	cargo test

test-slow: ## Run the tests that are slow by nature (needs all the languages)
	cargo test --tests -- --ignored

lint: submission ## Check formatting, lints and the API docs
	cargo fmt --check
	rustfmt --check --edition 2024 $(LOOSE_SOURCES) tests/fuzz/readers.rs
	cargo clippy --all-targets -- -D warnings
	cargo clippy --no-default-features -- -D warnings
	cargo clippy --manifest-path tests/fuzz/.package/Cargo.toml --target-dir target -- -D warnings
	clippy-driver --edition 2021 -D warnings --emit metadata --out-dir target target/submission.rs
	clippy-driver --edition 2021 -D warnings --emit metadata --out-dir target tests/programs/lister.rs
	clippy-driver --edition 2021 -D warnings --emit metadata --out-dir target tests/programs/planted.rs
	clippy-driver --edition 2021 -D warnings --emit metadata --out-dir target tests/programs/right.rs
	RUSTDOCFLAGS='-D warnings' cargo doc --no-deps

lint-macos: ## Type-check and lint the code for macOS
	tests/cross/macos.sh

semver: ## Check the library against the release (installs cargo-semver-checks if it is missing)
	cargo semver-checks --version > /dev/null 2>&1 || cargo install --locked --debug cargo-semver-checks@0.51.0 \
		--config 'profile.dev.package."*".opt-level=0'
	cargo semver-checks --baseline-rev $(RELEASE) --release-type patch

bench: target/$(RELEASE)/target/release/nqueens ## Measure speed and memory against the baseline and the release (needs g++, and uses cadical if present)
	NQUEENS_RELEASE='$(CURDIR)/$<' cargo bench --bench speed

target/$(RELEASE)/target/release/nqueens:
	mkdir -p target/$(RELEASE)
	git archive $(RELEASE) | tar -x -C target/$(RELEASE)
	cd target/$(RELEASE) && cargo build --release --target-dir target

bench-long: ## Measure the join, the streamed sieve and shards of format 3, on boards from 17 up
	cargo bench --bench speed -- large
	cargo bench --bench speed -- rates
	cargo bench --bench speed -- shards

bench-planner: ## Compare --engine auto with every forced engine; SIMD=avx2 forces a level
	cargo bench --bench speed -- planner
	cargo bench --bench speed -- batches
	cargo bench --bench speed -- generated

bench-estimate: ## Compare --estimate with real times
	cargo bench --bench speed -- estimate

chart: ## Draw docs/ratios.svg from the latest `make bench`
	cargo bench --bench speed -- chart

submission: ## Write target/submission.rs, a single file for Luogu P1562, and compile it as edition 2021 and 2024
	mkdir -p target
	cat src/engine/lowbit/kernel.rs src/submission/main.rs > target/submission.rs
	for edition in 2021 2024; do \
	  rustc -O --edition $$edition -D warnings -o target/submission target/submission.rs && \
	  target/submission < fixtures/sample.in | cmp - fixtures/sample.out || exit 1; \
	done

formats:
	@printf '%s\n' $(FORMATS)

fuzz: $(READERS:%=fuzz-%) ## Fuzz each reader for FUZZ_SECONDS (needs cargo-fuzz; takes -j)

fuzz-%:
	tests/fuzz/run $* $(FUZZ_SECONDS)

mutants: ## Check that the tests notice changes to the searches and verdicts (needs cargo-mutants)
	cargo clean --quiet --profile mutants --package nqueens-judge
	CARGO_TARGET_DIR='$(CURDIR)/target' cargo mutants --config tests/mutants/config.toml --output target --jobs 1 \
		$(MUTATE:%=--file '%') $(MUTANT_TARGETS:%=--cargo-arg=%) $(MUTANT_FLAGS) -- -- --include-ignored $(MUTANT_TESTS) $(SLOW_TESTS:%=--skip=%)

mutants-join: ## Only the join, with the tests that fit it
	$(MAKE) mutants MUTATE='src/engine/join/*.rs' MUTANT_TARGETS=--lib \
		MUTANT_TESTS='tiles_that short_words saves_its_share pieces_ every_search_stops \
		symmetry_counts every_width key_is_short wide_words_give slices_count'

mutants-sieve: ## Only the sieve
	$(MAKE) mutants MUTATE='src/engine/sieve/*.rs' MUTANT_TARGETS=--lib \
		MUTANT_TESTS='sieve::tests a_stream_finds the_sieve'

mutants-judge: ## Only the comparisons and verdicts
	$(MAKE) mutants MUTATE='src/verdict/**/*.rs' MUTANT_TARGETS=--lib MUTANT_TESTS='verdict:: grade::'

test-windows: ## Run the tests for Windows under Wine (needs wine and gcc-mingw-w64-x86-64)
	tests/cross/windows.sh

test-arm: ## Run the library's tests for 64-bit Arm under QEMU (needs qemu-user and gcc-aarch64-linux-gnu)
	tests/cross/arm.sh

dist: ## Write the archives for Windows and Linux into target/dist (needs zip, and what test-windows needs)
	scripts/dist.sh

test-tools: build ## Run verifyproblem and oj on our test sets (needs g++ and Python, and installs both tools)
	tests/tools/run

test-cluster: test-parallel test-slurm ## Run the recipes in docs/recipes on GNU parallel and on Slurm

test-parallel: build ## Only the GNU parallel half
	tests/cluster/parallel.sh

test-slurm: build ## Only the Slurm half (needs root, slurm-wlm and munge)
	tests/cluster/slurm.sh
