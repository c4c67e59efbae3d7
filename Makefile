# The everyday commands. CMake does the building; docs/install.md describes each target.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Debian's Python packages are for this interpreter, whichever one comes first on PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
REBOUND_PYTHON ?= $(BUILD)/rebound/bin/python
CONFIGURE = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all run test bench install clean

all:
	@scripts/need build window
	@$(CONFIGURE) -DCAROM_TESTS=OFF
	@cmake --build $(BUILD) -j $(JOBS)

run: all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/carom play
else
	$(BUILD)/carom run bubbles-20 --picture $(BUILD)/bubbles.png
	@echo "There is no display for the games, so this drew $(BUILD)/bubbles.png."
endif

test:
	@scripts/need build window mpi test
	@$(CONFIGURE) -DCAROM_TESTS=ON
	@cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --label-exclude long

bench: all
	@scripts/need bench
	@$(CONFIGURE) -DCAROM_BENCH=ON
	@cmake --build $(BUILD) -j $(JOBS) --target benchmarks
	-@test -x $(REBOUND_PYTHON) || scripts/need-conda $(BUILD)/rebound rebound=5
	REBOUND_PYTHON=$(REBOUND_PYTHON) $(PYTHON) bench/run.py --build $(BUILD) $(ONLY)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

clean:
	rm -rf $(BUILD)
