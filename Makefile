VERSION = 1.0.0

BUILD ?= build
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config
# The system's own, which is the one that has its SciPy.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

PREFIX ?= /usr/local
prefix ?= $(PREFIX)
bindir ?= $(prefix)/bin
datadir ?= $(prefix)/share
mandir ?= $(datadir)/man

# A library's flags come from pkg-config. Some have no .pc file, so the default paths serve too.
cflags_of = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
libs_of = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null || echo -l$(2))
have_header = $(shell printf '\043include <stdio.h>\n\043include <$(2)>\n' | \
	$(CC) $(call cflags_of,$(1)) $(CPPFLAGS) -E - >/dev/null 2>&1 && echo 1)

# Optional libraries are used when found. Turn one off with, for example, `make WITH_JPEG=`.
WITH_JPEG := $(call have_header,libjpeg,jpeglib.h)
WITH_GIF := $(call have_header,libgif,gif_lib.h)
WITH_DEFLATE := $(call have_header,libdeflate,libdeflate.h)
WITH_TIFF := $(call have_header,libtiff-4,tiffio.h)
WITH_JSON := $(call have_header,jansson,jansson.h)
WITH_EXPAT := $(call have_header,expat,expat.h)
WITH_YAML := $(call have_header,yaml-0.1,yaml.h)

# Each is the pkg-config name and the linker's name.
PARSERS = $(if $(WITH_JSON),jansson:jansson) $(if $(WITH_EXPAT),expat:expat) \
	$(if $(WITH_YAML),yaml-0.1:yaml)
USED = libpng:png $(if $(WITH_JPEG),libjpeg:jpeg) $(if $(WITH_GIF),libgif:gif) \
	zlib:z $(if $(WITH_DEFLATE),libdeflate:deflate) $(PARSERS)
part = $(word $(1),$(subst :, ,$(2)))
USED_CFLAGS := $(foreach pair,$(USED),$(call cflags_of,$(call part,1,$(pair))))
USED_LIBS := $(foreach pair,$(USED),$(call libs_of,$(call part,1,$(pair)),$(call part,2,$(pair))))

# Few runs use the parsers, but loading them as shared libraries adds a tenth to every start. So the
# program takes their archives where there are any. Packagers turn that off with `STATIC_PARSERS=`.
STATIC_PARSERS = 1
archive_of = $(wildcard $(shell $(PKG_CONFIG) --variable=libdir $(call part,1,$(1)) \
	2>/dev/null)/lib$(call part,2,$(1)).a)
ARCHIVES := $(if $(STATIC_PARSERS),$(foreach pair,$(PARSERS),$(call archive_of,$(pair))))
PROGRAM_LIBS = $(ARCHIVES) $(filter-out $(patsubst lib%.a,-l%,$(notdir $(ARCHIVES))),$(LIBS))

# libtiff and all that it loads would double the time of a start, so it is loaded only for a TIFF.
TIFF_FOLDER := $(shell $(PKG_CONFIG) --variable=libdir libtiff-4 2>/dev/null)
TIFF_LIBRARY = $(lastword $(sort $(wildcard $(TIFF_FOLDER)/libtiff.so.? $(TIFF_FOLDER)/libtiff.?.dylib)))
TIFF_CFLAGS := $(if $(and $(WITH_TIFF),$(TIFF_LIBRARY)),-DTIFF_LIBRARY=\"$(TIFF_LIBRARY)\" $(call cflags_of,libtiff-4))

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
FEATURES = $(if $(WITH_JPEG),-DWITH_JPEG) $(if $(WITH_GIF),-DWITH_GIF) \
	$(if $(WITH_DEFLATE),-DWITH_DEFLATE) $(if $(WITH_JSON),-DWITH_JSON) \
	$(if $(WITH_EXPAT),-DWITH_EXPAT) $(if $(WITH_YAML),-DWITH_YAML) $(TIFF_CFLAGS)
# Without fused multiply-add, every processor rounds alike and so draws the same pixels.
REQUIRED = -std=c11 -pthread -ffp-contract=off -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DVERSION='"$(VERSION)"' -Isrc $(USED_CFLAGS) $(FEATURES) $(WARNINGS)
LIBS = $(USED_LIBS) -lm -ldl -pthread
FOR_TESTS = -Itests -DSCRATCH='"$(BUILD)/tests"'

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
SOURCES = $(sort $(wildcard src/*/*.c src/*/*/*.c))
LIBRARY = $(BUILD)/libclew.a
SUPPORT = $(BUILD)/libsupport.a
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/*.c)))
TARGETS = $(basename $(notdir $(sort $(wildcard tests/fuzz/*.c))))
REPLAYS = $(TARGETS:%=$(BUILD)/tests/fuzz/%)

OOM_TEST = $(BUILD)/tests/oom/oom
ACCURACY = $(BUILD)/tests/pictures/accuracy

all: $(BUILD)/clew

$(BUILD)/clew: $(BUILD)/src/cli/main.o $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROGRAM_LIBS) $(LDLIBS)

$(BUILD)/weights.c: src/network/weights.bin
	@mkdir -p $(@D)
	{ echo '#include "network/weights.h"'; echo 'const uint8_t NETWORK_WEIGHTS[] = {'; \
		od -A n -v -t u1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '};'; } >$@
$(BUILD)/weights.o: $(BUILD)/weights.c $(BUILD)/recipe
	$(CC) $(REQUIRED) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(LIBRARY): $(call objects,$(filter-out src/cli/main.c,$(SOURCES))) $(BUILD)/weights.o
$(SUPPORT): $(call objects,$(filter-out %/accuracy.c,$(wildcard tests/support/*.c tests/pictures/*.c)))
$(LIBRARY) $(SUPPORT):
	@rm -f $@
	$(AR) rcs $@ $^

# Objects are remade when the compiler, its flags or the libraries found have changed.
RECIPE = $(CC) $(CPPFLAGS) $(CFLAGS) $(USED_CFLAGS) $(FEATURES) $(VERSION) $(STATIC_PARSERS)
$(BUILD)/recipe: FORCE
	@mkdir -p $(@D)
	@echo '$(RECIPE)' | cmp -s - $@ || echo '$(RECIPE)' >$@

$(BUILD)/%.o: %.c $(BUILD)/recipe
	@mkdir -p $(@D)
	$(CC) $(REQUIRED) $(FOR_TESTS) $(CPPFLAGS) $(CFLAGS) $(EXTRA_CFLAGS) -MMD -MP -c -o $@ $<

# Added to the flags of the network's inner loops, which a sanitizer makes thirty times slower.
$(BUILD)/src/network/convolve.o: EXTRA_CFLAGS = $(KERNEL_CFLAGS)

$(UNIT_TESTS): %: %.o $(SUPPORT) $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBS) $(LDLIBS)

$(OOM_TEST): %: %.o $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free \
		-Wl,--wrap=network_run -o $@ $^ -lcmocka $(LIBS) $(LDLIBS)

$(REPLAYS) $(ACCURACY): %: %.o $(SUPPORT) $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

test: test-units test-commands

# Apple's linker has no --wrap.
PROGRAMS = $(UNIT_TESTS) $(if $(filter Darwin,$(shell uname)),,$(OOM_TEST))
test-units: $(PROGRAMS) $(REPLAYS) $(ACCURACY)
	for program in $(PROGRAMS); do $$program || exit; done
	for target in $(TARGETS); do $(BUILD)/tests/fuzz/$$target tests/fuzz/inputs/$$target/* || exit; done

# `make test-commands TRANSCRIPTS=tests/cli/batch.md`; add UPDATE=1 to store what is printed now.
TRANSCRIPTS = $(sort $(wildcard tests/cli/*.md)) README.md $(wildcard man/*)
test-commands: $(BUILD)/clew
	$(PYTHON) tests/cli/run.py $(if $(UPDATE),--update) $(BUILD)/clew $(TRANSCRIPTS)

# `make fuzz TARGETS='text decoders' SECONDS=600`. What it finds is left in $(BUILD)/fuzz.
SECONDS = 120
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		KERNEL_CFLAGS='-O3 -fno-sanitize=all' \
		LDFLAGS=-fsanitize=fuzzer $(TARGETS:%=$(BUILD)/fuzz/tests/fuzz/%)
	for target in $(TARGETS); do mkdir -p $(BUILD)/fuzz/$$target && \
		$(BUILD)/fuzz/tests/fuzz/$$target -max_total_time=$(SECONDS) -timeout=10 -max_len=8192 \
		-artifact_prefix=$(BUILD)/fuzz/$$target- $(BUILD)/fuzz/$$target \
		tests/fuzz/inputs/$$target || exit; done

# `make accuracy COUNT=500 KIND=photos`. See tests/pictures/README.md.
accuracy: $(ACCURACY)
	$(ACCURACY) $(COUNT) $(KIND)

bench: $(BUILD)/clew
	$(PYTHON) tests/bench/bench.py $(BUILD)/clew $(BUILD)/bench
	$(PYTHON) tests/bench/survey.py $(BUILD)/clew $(BUILD)/bench

C_FILES = $(wildcard src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch])
TIDIED = $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))
$(TIDIED): tidy/%:
	clang-tidy --quiet $* -- $(REQUIRED) $(FOR_TESTS) -fno-caret-diagnostics

lint: $(TIDIED)
	clang-format --dry-run --Werror $(C_FILES)
	sh tests/includes.sh
	shellcheck .ci/* tests/*.sh
	flake8 --max-line-length 100 --extend-ignore E203 tests train
	mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy tests
	mypy --strict --ignore-missing-imports --no-site-packages --cache-dir $(BUILD)/mypy train
	mandoc -T lint -W warning man/*

COMPLETIONS = bash:bash-completion/completions/clew zsh:zsh/site-functions/_clew \
	fish:fish/vendor_completions.d/clew.fish
install: $(BUILD)/clew
	mkdir -p "$(DESTDIR)$(bindir)" "$(DESTDIR)$(mandir)/man1" "$(DESTDIR)$(mandir)/man5"
	install -m 755 $(BUILD)/clew "$(DESTDIR)$(bindir)/clew"
	install -m 644 man/clew.1 "$(DESTDIR)$(mandir)/man1/clew.1"
	install -m 644 man/clew-maps.5 "$(DESTDIR)$(mandir)/man5/clew-maps.5"
	umask 022; for pair in $(COMPLETIONS); do file="$(DESTDIR)$(datadir)/$${pair#*:}"; \
		mkdir -p "$${file%/*}" && $(BUILD)/clew --completions $${pair%:*} >"$$file" || exit; done

uninstall:
	rm -f "$(DESTDIR)$(bindir)/clew" "$(DESTDIR)$(mandir)/man1/clew.1" \
		"$(DESTDIR)$(mandir)/man5/clew-maps.5"
	for pair in $(COMPLETIONS); do rm -f "$(DESTDIR)$(datadir)/$${pair#*:}"; done

PACKAGE = clew-$(VERSION)
dist:
	rm -rf $(BUILD)/$(PACKAGE)
	mkdir -p $(BUILD)/$(PACKAGE)
	cp -R Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .gitignore \
		man samples src tests train $(BUILD)/$(PACKAGE)
	tar -czf $(BUILD)/$(PACKAGE).tar.gz -C $(BUILD) $(PACKAGE)
	rm -rf $(BUILD)/$(PACKAGE)

clean:
	rm -rf $(BUILD)

.PHONY: all test test-units test-commands fuzz accuracy bench lint $(TIDIED) install uninstall dist clean FORCE
-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/src/*/*/*.d)
