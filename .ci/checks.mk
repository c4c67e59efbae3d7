# The checks beyond `make test`, for the Makefile to include. .ci/run runs them all.

RUFF ?= $(shell command -v ruff || echo $(BUILD)/ruff/bin/ruff)
PYTEST = CAROM_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q
CTEST = ctest -j $(JOBS) --output-on-failure --no-tests=error --test-dir
FILES = git ls-files --cached --others --exclude-standard
C_FILES = $(FILES) '*.c' '*.h' '*.cpp'
WEB_FILES = $(FILES) '*.ts' '*.js' '*.html' '*.css'
SHELL_SCRIPTS = git grep --untracked -lE '^\#!.*[/ ](ba)?sh$$' -- ':!*.md'
ABI = PYTHONPATH=bindings/python $(PYTHON) tests/abi/check.py $(BUILD)

.PHONY: ruff format lint tidy test-long test-sanitized test-threads test-minimal test-abi \
	abi-record test-fuzz test-python test-js test-page test-packages test-platforms test-windows

ruff:
	@test -x $(RUFF) || scripts/need-conda $(BUILD)/ruff ruff=0.16

format: ruff $(NODE_MODULES)
	@scripts/need lint
	$(C_FILES) | xargs clang-format -i
	$(RUFF) format --exclude '*.md'
	$(WEB_FILES) | xargs npx prettier --log-level warn --write

lint: ruff $(NODE_MODULES)
	@scripts/need lint
	$(C_FILES) | xargs clang-format --dry-run --Werror
	$(PYTHON) scripts/check_layers.py
	$(SHELL_SCRIPTS) | xargs shellcheck
	$(RUFF) format --exclude '*.md' --check
	$(RUFF) check
	$(FILES) '*.py' ':!*tests/*' ':!*/test_*' | xargs $(PYTHON) -m mypy
	$(WEB_FILES) | xargs npx prettier --check
	npx eslint
	npx tsc --noEmit --project bindings/js
	npx tsc --noEmit --project bindings/js/page

tidy:
	@scripts/need build window mpi test bench lint sanitize wasm
	@$(CMAKE) -S . -B $(BUILD)/tidy -DCAROM_BENCH=ON -DCAROM_PYTHON=ON
	@$(CMAKE) -S bindings/js -B $(BUILD)/tidy-wasm --toolchain $(CURDIR)/cmake/wasm.cmake
	$(FILES) '*.c' ':!bindings/js' | xargs -P $(JOBS) -n 8 clang-tidy --quiet -p $(BUILD)/tidy
	$(FILES) 'bindings/js/*.c' | xargs clang-tidy --quiet -p $(BUILD)/tidy-wasm

test-long:
	@$(CONFIGURE) -DCAROM_TESTS=ON
	@$(COMPILE)
	$(CTEST) $(BUILD) --label-regex long

# $(call sanitized,FOLDER,SANITIZERS,CMAKE_FLAGS) configures a build of its own with Clang.
sanitized = scripts/need build window mpi test sanitize && \
	$(CMAKE) -S . -B $(BUILD)/$(1) $(CMAKE_FLAGS) $(3) -DCMAKE_C_COMPILER=clang \
	-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-gline-tables-only \
	-DCMAKE_C_FLAGS='-O1 -fsanitize=$(2) -fno-sanitize-recover=all'
comma = ,
# Clang 14 can misread the size of a thread's storage in newer glibc, and crash in its leak check.
export ASAN_OPTIONS = intercept_tls_get_addr=0
export LSAN_OPTIONS = suppressions=$(CURDIR)/.ci/leaks.txt:print_suppressions=0

test-sanitized:
	@$(call sanitized,asan,address$(comma)undefined)
	@cmake --build $(BUILD)/asan -j $(JOBS)
	$(CTEST) $(BUILD)/asan --label-exclude long

test-fuzz:
	@$(call sanitized,fuzz,address$(comma)undefined$(comma)fuzzer-no-link,-DCAROM_FUZZ=ON)
	@cmake --build $(BUILD)/fuzz -j $(JOBS) --target tests/fuzz/all
	$(CTEST) $(BUILD)/fuzz/tests/fuzz

test-threads:
	@$(call sanitized,tsan,thread)
	@cmake --build $(BUILD)/tsan -j $(JOBS) --target thread_tests
	$(CTEST) $(BUILD)/tsan --label-regex threads

test-minimal:
	@scripts/need build
	@$(CMAKE) -S . -B $(BUILD)/minimal $(CMAKE_FLAGS) -DCMAKE_BUILD_TYPE=Debug -DCAROM_TESTS=OFF \
		-DCAROM_WINDOW=OFF -DCAROM_MPI=OFF
	@cmake --build $(BUILD)/minimal -j $(JOBS) --target carom_cli
	! ldd $(BUILD)/minimal/carom | grep -iE 'sdl|mpi'
	$(BUILD)/minimal/carom run demo --picture $(BUILD)/minimal/demo.png
	$(BUILD)/minimal/carom sweep demo --seeds 1..2

test-abi: all
	@scripts/need python
	$(ABI)

abi-record: all
	@scripts/need python
	$(ABI) --record

# The one wheel, with Debian's Python and NumPy 1, and with the oldest Python and NumPy 2.
NUMPY2 = $(BUILD)/numpy2/bin/python
test-python: python
	@scripts/need python-test
	@scripts/need-conda $(BUILD)/numpy2 python=3.10 numpy=2 cffi pytest 'gymnasium>=1.1'
	$(WITH_PACKAGE) $(PYTEST) bindings/python/tests bindings/test_parity.py \
		--ignore bindings/python/tests/test_gymnasium.py
	$(WITH_PACKAGE) $(NUMPY2) -m pytest -q bindings/python/tests -k 'not example_plots'

test-js: js
	node --test bindings/js/tests/package/*.js

test-page: all page npm
	@scripts/need browser
	CAROM_BUILD=$(BUILD) node --test bindings/js/tests/browser/*.test.js

test-packages: deb python npm
	@scripts/need python-test
	$(PYTEST) tests/packages

PLATFORM_gcc = -DCMAKE_C_COMPILER=gcc
PLATFORM_clang = -DCMAKE_C_COMPILER=clang
# Flags that a parent project might set, which the engine's own must overrule.
PLATFORM_fma = $(PLATFORM_gcc) \
	-DCMAKE_C_FLAGS=$(if $(filter x86_64,$(shell uname -m)),-march=x86-64-v3,-mcpu=native)
PLATFORM_fast-gcc = $(PLATFORM_gcc) -DCMAKE_C_FLAGS=-ffast-math
PLATFORM_fast-clang = $(PLATFORM_clang) -DCMAKE_C_FLAGS='-ffast-math -march=native'
PLATFORM_arm = --toolchain $(CURDIR)/cmake/arm64.cmake
platform-%:
	@scripts/need arm
	@$(CMAKE) -S tests/platforms -B $(BUILD)/platforms/$* $(CMAKE_FLAGS) $(PLATFORM_$*) \
		-DCMAKE_BUILD_TYPE=Release
	@cmake --build $(BUILD)/platforms/$* -j $(JOBS)

# Debian has no cmocka for Windows, so that is built from Debian's source of it.
CMOCKA = $(abspath $(BUILD))/cmocka
MINGW = --toolchain $(CURDIR)/cmake/mingw.cmake
WITH_WINE = WINEPREFIX=$(abspath $(BUILD))/wine WINEPATH=$(CMOCKA)/bin WINEDEBUG=-all
# Wine's services would otherwise start anew for each test, and hold its output open as they linger.
START_WINE = mkdir -p $(BUILD)/wine && $(WITH_WINE) sh -c 'wineserver -p20; wineboot' >/dev/null 2>&1
platform-windows:
	@scripts/need windows
	@scripts/need-source $(CMOCKA)/source cmocka
	@$(CMAKE) -S $(CMOCKA)/source -B $(CMOCKA)/build $(MINGW) -DWITH_EXAMPLES=OFF \
		--install-prefix $(CMOCKA)
	@cmake --build $(CMOCKA)/build --target install >/dev/null
	@PKG_CONFIG_LIBDIR=$(CMOCKA)/lib/pkgconfig $(CMAKE) -S . -B $(BUILD)/platforms/windows \
		$(CMAKE_FLAGS) $(MINGW) -DCAROM_TESTS=ON
	@cmake --build $(BUILD)/platforms/windows -j $(JOBS)

# $(call msvc,FOLDER,COMPILER) configures for Microsoft's target.
msvc = $(CMAKE) -S . -B $(BUILD)/platforms/$(1) $(CMAKE_FLAGS) -DCMAKE_C_COMPILER=$(2) \
	--toolchain $(CURDIR)/tests/platforms/msvc.cmake
platform-msvc:
	@scripts/need windows
	@$(call msvc,clang-msvc,clang)
	@$(call msvc,clang-cl,$$(clang -print-prog-name=clang-cl))
	@cmake --build $(BUILD)/platforms/clang-cl -j $(JOBS) --target carom_exported

WITH_ZIG = PATH=$$PATH:$(abspath $(BUILD))/zig/bin ZIG_GLOBAL_CACHE_DIR=$(abspath $(BUILD))/zig/cache
platform-macos:
	@scripts/need windows
	@scripts/need-conda $(BUILD)/zig zig=0.15
	@$(WITH_ZIG) $(CMAKE) -S . -B $(BUILD)/platforms/macos $(CMAKE_FLAGS) \
		--toolchain $(CURDIR)/cmake/macos.cmake
	@$(WITH_ZIG) cmake --build $(BUILD)/platforms/macos -j $(JOBS)

test-windows: platform-windows
	@$(START_WINE)
	$(WITH_WINE) $(CTEST) $(BUILD)/platforms/windows --label-exclude long

test-platforms: all js $(addprefix platform-,clang arm fma fast-gcc fast-clang windows msvc macos)
	@scripts/need test python-test
	@$(CONFIGURE) -DCAROM_TESTS=ON
	@$(COMPILE) --target resume
	@$(START_WINE)
	$(WITH_WINE) $(PYTEST) tests/platforms
