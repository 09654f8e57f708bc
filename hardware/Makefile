# make            stl/, and checks that it all fits; needs OpenSCAD, the DejaVu fonts and ../.venv
# make pictures   everything in pictures/; also needs Graphviz and xvfb-run
BIN ?= $(abspath ../.venv/bin)
CAD := $(wildcard cad/*.scad)
STLS := $(shell sed -n 's|.*part == "\([a-z_]*\)".*|stl/\1.stl|p' cad/print.scad)
WIRING := $(wildcard wiring/*.yml)

# Width,height, then the camera: what it looks at (x,y,z), its turn (x,y,z) and its distance.
pods := 1000,640 0,78,18,48,0,-18,560
pods_apart := 1000,800 0,85,80,56,0,-22,780
head := 1200,420 0,0,-12,36,0,0,560
pi_case := 800,700 50,32,40,64,0,42,390
clamp := 720,640 0,0,-25,80,0,160,880
mast := 680,900 0,200,255,80,0,100,2450
VIEWS := pods pods_apart head pi_case clamp mast

.PHONY: stl pictures
.DELETE_ON_ERROR:

stl: stl/made_from.sha256

pictures: $(VIEWS:%=pictures/%.png) pictures/wiring.sha256 pictures/six_seats.png

stl/%.stl: $(CAD)
	openscad --hardwarnings -q -D 'part="$*"' --export-format binstl -o $@ cad/print.scad

# The sums let a quick test tell that nothing has changed since the slow ones passed.
stl/made_from.sha256: $(CAD) $(STLS)
	cd .. && $(BIN)/python -m pytest --quiet tests/hardware/in_openscad.py
	sha256sum $^ > $@

# Drawn at twice the size and shrunk, because OpenSCAD does not smooth its edges.
$(VIEWS:%=pictures/%.png): pictures/%.png: $(CAD) Makefile | build
	xvfb-run -a -s '-screen 0 2400x1800x24' openscad -q -D 'view="$*"' --colorscheme=Tomorrow \
		--imgsize=$$(echo $(word 1,$($*)) | awk -F, '{print 2*$$1 "," 2*$$2}') \
		--camera=$(word 2,$($*)) -o build/$*.png cad/views.scad
	$(BIN)/python shrink.py build/$*.png $@ 2

# The sums let a test tell when a diagram has changed and its picture has not.
pictures/wiring.sha256: $(WIRING) | build
	$(BIN)/wireviz --format p --output-dir build $^
	for name in $(basename $(notdir $^)); do \
		$(BIN)/python shrink.py build/$$name.png pictures/$$name.png 1 || exit; done
	sha256sum $^ > $@

pictures/six_seats.png: layouts.py draw_layouts.py
	cd .. && $(BIN)/python -m hardware.draw_layouts hardware/pictures

build:
	mkdir -p $@
