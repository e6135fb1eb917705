PREFIX ?= /usr/local

.PHONY: install deb package

install: all ## Install under PREFIX (/usr/local); DESTDIR is honoured
	cmake --install $(BUILD) --prefix "$(PREFIX)"

deb: all ## Build a .deb in build/packages
	@scripts/require.sh dpkg-dev file
	cpack --config $(BUILD)/CPackConfig.cmake -B $(BUILD)/packages

package: deb ## Build that, and a source tarball of the last commit
	name=$$($(BUILD)/dnaperiod --version | tr ' ' -) && \
	  git archive --prefix=$$name/ --output=$(BUILD)/packages/$$name.tar.gz HEAD
