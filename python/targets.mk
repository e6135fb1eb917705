.PHONY: wheel python-test

# Its build folder lies beside the main one, and is of the same kind, so that ccache finds the same objects.
wheel: ## Build a Python wheel with its libraries and the command, in build/wheels
	@scripts/require.sh $(BUILD_PACKAGES) python3-dev
	tools=$$(scripts/python-tools.sh wheel auditwheel patchelf) && rm -rf $(BUILD)/bare-wheel $(BUILD)/wheels && \
	  export CXX=$${CXX:-c++} CMAKE_GENERATOR="Unix Makefiles" CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) && \
	  CMAKE_ARGS="$(CMAKE_FLAGS)" "$$tools/pip" wheel --quiet --no-deps -C build-dir=$(BUILD)-wheel -w $(BUILD)/bare-wheel . && \
	  PATH="$$tools:$$PATH" auditwheel repair -w $(BUILD)/wheels $(BUILD)/bare-wheel/*.whl

python-test: all wheel ## Test that wheel in a clean environment, and the examples of the manual
	@scripts/require.sh samtools
	rm -rf $(BUILD)/python/wheel-test
	tools=$$(scripts/python-tools.sh wheel-test --only-binary :all: $(BUILD)/wheels/*.whl biopython pytest) && \
	  DNAPERIOD=$(abspath $(BUILD))/dnaperiod "$$tools/pytest" -q tests/python --doctest-glob='*.md' \
	    -o doctest_optionflags=NORMALIZE_WHITESPACE docs/python.md README.md
