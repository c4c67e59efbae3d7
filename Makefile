# The everyday commands, each of which installs what it lacks. docs/install.md describes them.

BUILD ?= build
PREFIX ?= /usr/local
PORT ?= 8000
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Debian's Python packages are for this interpreter, whichever one comes first on PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
REBOUND_PYTHON ?= $(BUILD)/rebound/bin/python
FREUD_PYTHON ?= $(BUILD)/freud/bin/python

CMAKE = cmake -G Ninja --log-level=WARNING
CONFIGURE = $(CMAKE) -S . -B $(BUILD) $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) -j $(JOBS)
WITH_PACKAGE = PYTHONPATH=$(abspath $(BUILD))/python
NODE_MODULES = node_modules/.package-lock.json

.NOTPARALLEL:
.PHONY: all run test bench chart install clean deb python wasm js npm page web

all:
	@scripts/need build window
	@$(CONFIGURE) $(if $(wildcard $(BUILD)/CMakeCache.txt),,-DCAROM_TESTS=OFF)
	@$(COMPILE)

run: all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	$(BUILD)/carom play
else
	$(BUILD)/carom run demo --picture $(BUILD)/demo.png
	@echo "There is no display for the games, so this drew $(BUILD)/demo.png."
endif

test:
	@scripts/need build window mpi test
	@$(CONFIGURE) -DCAROM_TESTS=ON
	@$(COMPILE)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --label-exclude long

# ONLY names workloads. Only python-* and js-* need those languages' packages.
wanted = $(if $(ONLY),$(filter $(1),$(ONLY)),all)
bench: all $(if $(call wanted,python-%),python) $(if $(call wanted,js-%),js)
	@scripts/need bench
	@$(CONFIGURE) -DCAROM_BENCH=ON
	@$(COMPILE) --target benchmarks
	@test -x $(REBOUND_PYTHON) || scripts/need-conda $(BUILD)/rebound rebound=5 || true
	@$(if $(call wanted,python-periodic),scripts/need-conda $(BUILD)/freud freud=3.6 || true)
	@REBOUND_PYTHON=$(REBOUND_PYTHON) FREUD_PYTHON=$(FREUD_PYTHON) $(WITH_PACKAGE) \
		$(PYTHON) bench/run.py --build $(BUILD) $(ONLY)

chart:
	@scripts/need chart
	$(PYTHON) bench/chart.py $(BUILD)/bench/results.csv docs/images/speed.svg

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

clean:
	rm -rf $(BUILD) bindings/js/dist

# Packages, which go to $(BUILD)/packages.

deb: all
	@scripts/need deb
	cpack --config $(BUILD)/CPackConfig.cmake -B $(abspath $(BUILD))/packages

python:
	@scripts/need build python
	@rm -rf $(BUILD)/packages/*.whl $(BUILD)/python
	$(PYTHON) -m pip wheel -q --no-index --no-build-isolation --no-deps -w $(BUILD)/packages .
	@$(PYTHON) -m zipfile --extract $(BUILD)/packages/*.whl $(BUILD)/python

$(NODE_MODULES): package-lock.json
	@command -v npm >/dev/null || scripts/need node
	npm ci --ignore-scripts --no-audit --no-fund

wasm:
	@scripts/need wasm
	@$(CMAKE) -S bindings/js -B $(BUILD)/wasm --toolchain $(CURDIR)/cmake/wasm.cmake $(CMAKE_FLAGS)

js: wasm $(NODE_MODULES)
	@cmake --build $(BUILD)/wasm -j $(JOBS) --target shipped
	@rm -rf bindings/js/dist
	npx tsc --project bindings/js --emitDeclarationOnly
	node bindings/js/build.js $(BUILD)/wasm/carom.wasm.small.deflate

npm: js
	@mkdir -p $(BUILD)/packages
	npm pack --silent --ignore-scripts --pack-destination $(BUILD)/packages

page: wasm $(NODE_MODULES)
	@cmake --build $(BUILD)/wasm -j $(JOBS) --target games
	npx tsc --project bindings/js/page --outDir $(BUILD)/web
	@cp bindings/js/page/index.html bindings/js/page/style.css $(BUILD)/web
	@gzip -9n <$(BUILD)/wasm/games.wasm >$(BUILD)/web/games.wasm.gzip

web: page
	$(PYTHON) -m http.server --bind 127.0.0.1 --directory $(BUILD)/web $(PORT)

include .ci/checks.mk
