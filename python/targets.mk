.PHONY: wheel

wheel: ## Build a Python wheel with its libraries and the command, in build/wheels
	@scripts/require.sh $(BUILD_PACKAGES) python3-dev
	tools=$$(scripts/python-tools.sh wheel auditwheel patchelf) && rm -rf $(BUILD)/bare-wheel && \
	  CMAKE_ARGS="$(CMAKE_FLAGS)" "$$tools/pip" wheel --quiet --no-deps -C build-dir=$(BUILD)/wheel -w $(BUILD)/bare-wheel . && \
	  PATH="$$tools:$$PATH" auditwheel repair -w $(BUILD)/wheels $(BUILD)/bare-wheel/*.whl
