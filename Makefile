# Each target sets up what it needs. Only Python 3.11 or later and make are assumed.
PYTHON ?= python3
PHOTOS ?= ../shared/photos
CORRECTIONS ?= corrections
WORK ?= ../spoof-training
UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: run table test test-arm test-wine test-browsers lint measure weights squares tune voice

run: .venv/ready
	$(BIN)/spoof demo $(ARGS)

# A Pi's camera and GPIO libraries come from apt, so there the table has an environment of its own.
TABLE_ENV := $(if $(shell grep -s -c '^Raspberry Pi' /proc/device-tree/model | grep -v '^0'),.venv-pi,.venv)

table: $(TABLE_ENV)/ready
	$(TABLE_ENV)/bin/spoof run $(ARGS)

# The tests start Python many times, and each start takes twice as long with no compiled files.
test: export PYTHONDONTWRITEBYTECODE =
test: .venv/ready
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

test-arm: | $(UV)
	systemd/trial/arm.sh $(WORK)/arm $(ARGS)

test-wine: .venv/ready
	tests/wine/run.sh $(WORK)/wine $(ARGS)

# It needs Debian's webkit2gtk-driver, firefox-esr and xvfb.
test-browsers: .venv/ready
	$(BIN)/pytest -s tests/app/page/game_in_other_browsers.py $(ARGS)

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for system in win32 darwin; do $(BIN)/mypy --platform $$system --cache-dir .mypy_cache/$$system -p spoof_table -p spoof_vision || exit; done
	$(BIN)/lint-imports

voice: .venv/ready
	$(UV) sync --frozen --python $(PYTHON) --extra voice
	$(BIN)/spoof voice

measure: .venv/ready
	$(BIN)/python -m training.measure $(PHOTOS) $(ARGS)

# From nothing to weights. It takes many hours; run it again to carry on.
weights: export PYTHONPATH = vision
weights: $(WORK)/ready
	$(WORK)/venv/bin/python -m training.render $(PHOTOS)/train $(WORK) $(RENDER) --only layouts hands trays held-out-hands held-out-opened
	$(WORK)/venv/bin/python -m training.train $(PHOTOS)/train $(WORK) $(ARGS)
	cp $(WORK)/counter.onnx $(WORK)/heap.onnx vision/spoof_vision/counting/
	cp $(WORK)/held-out.onnx $(WORK)/held-out.heap.onnx vision/training/
	$(WORK)/venv/bin/python -m training.calibrate $(PHOTOS)/train $(WORK)

# The two small networks that read the squares, from nothing, in under an hour.
squares: export PYTHONPATH = vision
# Each batch would otherwise get fresh memory from the system, which takes as long as learning it.
squares: export GLIBC_TUNABLES = glibc.malloc.mmap_threshold=1000000000:glibc.malloc.trim_threshold=4000000000
squares: $(WORK)/ready
	$(WORK)/venv/bin/python -m training.render $(PHOTOS)/train $(WORK) $(RENDER) --only squares discs arms held-out-squares
	$(WORK)/venv/bin/python -m training.squares $(PHOTOS)/train $(WORK) $(ARGS)
	cp $(WORK)/sweep.onnx $(WORK)/disc.onnx vision/spoof_vision/counting/
	$(WORK)/venv/bin/python -m training.squares.margins $(WORK)

# Fits both networks to the hands that players corrected at one table.
tune: export PYTHONPATH = vision
tune: $(WORK)/ready
	$(WORK)/venv/bin/python -m training.finetune $(CORRECTIONS) tuned.onnx $(ARGS)

$(WORK)/ready: vision/training/requirements.txt
	$(PYTHON) -m venv $(WORK)/venv
	$(WORK)/venv/bin/pip install --quiet -r $<
	$(WORK)/venv/bin/pip download --quiet --no-deps --dest $(WORK) anny==0.6.2
	touch $@

.venv/ready: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --inexact --python $(PYTHON)
	touch $@

.venv-pi/ready: pyproject.toml uv.lock
	$(PYTHON) -m venv --system-site-packages .venv-pi
	$(PYTHON) -I systemd/installer/constraints.py uv.lock >.venv-pi/constraints.txt
	.venv-pi/bin/pip install --quiet --only-binary :all: --constraint .venv-pi/constraints.txt --editable .
	touch $@

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
