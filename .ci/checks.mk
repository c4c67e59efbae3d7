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
	abi-record test-fuzz test-python test-js test-page test-packages test-platforms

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
	$(FILES) '*.py' ':!*tests/*' | xargs $(PYTHON) -m mypy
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
	-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS='-O1 -fsanitize=$(2) -fno-sanitize-recover=all'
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

test-python: python
	@scripts/need python-test
	$(WITH_PACKAGE) $(PYTEST) bindings/python/tests

test-js: js
	node --test bindings/js/tests/package/*.js

test-page: page js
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

test-platforms: all js $(addprefix platform-,gcc clang arm fma fast-gcc fast-clang)
	@scripts/need python-test
	$(PYTEST) tests/platforms
