# The project's habits; `make help` lists them. CMake does the building.

BUILD ?= build
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=

BUILD_PACKAGES = g++ cmake pkg-config libhts-dev zlib1g-dev libisal-dev libdeflate-dev libhwy-dev libcli11-dev libspdlog-dev \
                 libfmt-dev nlohmann-json3-dev help2man
TEST_PACKAGES = libgtest-dev libgmock-dev python3 python3-pytest tabix samtools bedtools trf
BENCH_PACKAGES = libbenchmark-dev hyperfine python3 isal tabix time

configure = cmake -S . -B $(BUILD) --log-level=NOTICE $(CMAKE_FLAGS)
compile = cmake --build $(BUILD) --parallel $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test gpu-test test-programs lint format bench bench-programs compare accuracy fuzz release-check clean help

all: ## Build build/dnaperiod and build/libdnaperiod.so
	@scripts/require.sh $(BUILD_PACKAGES)
	$(configure)
	$(compile) --target product

demo: all ## Run the main job on a sample
	$(BUILD)/dnaperiod test_data/sample.fa

test-programs:
	@scripts/require.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	$(configure) -DDNAPERIOD_TESTS=ON
	$(compile)

test: test-programs ## Run the tests; those that need a GPU skip without one
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

gpu-test: test-programs ## Run the CUDA tests, also under compute-sanitizer; fails without a GPU
	scripts/gpu-test.sh $(BUILD)

lint: ## Check format and lint of all code, or of FILES="..."
	@scripts/require.sh $(BUILD_PACKAGES) $(TEST_PACKAGES) $(BENCH_PACKAGES)
	scripts/lint.sh $(FILES)

format: ## Format all code
	scripts/lint.sh --fix-format

bench-programs:
	@scripts/require.sh $(BUILD_PACKAGES) $(BENCH_PACKAGES)
	$(configure) -DDNAPERIOD_BENCH=ON
	$(compile) --target product benchmarks

bench: bench-programs ## Time kernels and whole runs, beside the peers on PATH; BENCH_FLAGS=--help lists options
	python3 bench/run.py --build $(BUILD) $(BENCH_FLAGS)

compare: all ## Show what differs from the commit REF, in output and time; COMPARE_FLAGS=--help lists options
	@scripts/require.sh git python3 tabix
	old=$$(bench/compare/build-commit.sh "$(or $(REF),$(error name a commit, as in REF=HEAD))" $(BUILD)/commits $(CMAKE_FLAGS)) && \
	  python3 bench/compare/compare.py "$$old" $(BUILD)/dnaperiod $(COMPARE_FLAGS)

accuracy: all ## Print the scoreboard of every method; ACCURACY_FLAGS=--help lists options
	@scripts/require.sh python3 trf
	python3 bench/accuracy/scoreboard.py --folder $(BUILD)/accuracy $(BUILD)/dnaperiod $(ACCURACY_FLAGS)

fuzz: ## Fuzz each parser for FUZZ_SECONDS (600)
	@scripts/require.sh $(BUILD_PACKAGES) clang libclang-rt-dev
	tests/fuzz/run.sh $(or $(FUZZ_SECONDS),600)

release-check: ## Run the checks that are too slow for CI
	.ci/run .ci/release

clean: ## Remove the build folder
	rm -rf $(BUILD) $(BUILD)-wheel

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 14

include $(wildcard */targets.mk)
