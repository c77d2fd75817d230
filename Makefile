VERSION = 0.1.0

BUILD ?= build
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3

# Optional libraries are used when found. Turn one off with, say, `make WITH_JPEG=`.
have_header = $(shell printf '\043include <stdio.h>\n\043include <$(1)>\n' | \
	$(CC) $(CPPFLAGS) -E - >/dev/null 2>&1 && echo 1)
WITH_JPEG := $(call have_header,jpeglib.h)
WITH_GIF := $(call have_header,gif_lib.h)
WITH_DEFLATE := $(call have_header,libdeflate.h)
PNG_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags libpng 2>/dev/null))
PNG_LIBS := $(shell $(PKG_CONFIG) --libs libpng 2>/dev/null || echo -lpng)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
FEATURES = $(if $(WITH_JPEG),-DWITH_JPEG) $(if $(WITH_GIF),-DWITH_GIF) \
	$(if $(WITH_DEFLATE),-DWITH_DEFLATE)
# Without fused multiply-add, every processor rounds alike and so draws the same pixels.
REQUIRED = -std=c11 -pthread -ffp-contract=off -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-D_FILE_OFFSET_BITS=64 -DVERSION='"$(VERSION)"' -Isrc $(PNG_CFLAGS) $(FEATURES) $(WARNINGS)
LIBS = $(PNG_LIBS) $(if $(WITH_JPEG),-ljpeg) $(if $(WITH_GIF),-lgif) \
	$(if $(WITH_DEFLATE),-ldeflate,-lz) -lm -pthread

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
SOURCES = $(sort $(wildcard src/*/*.c))
LIBRARY = $(BUILD)/libclew.a
SUPPORT = $(BUILD)/libsupport.a
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/*.c)))
TARGETS = $(basename $(notdir $(sort $(wildcard tests/fuzz/*.c))))
REPLAYS = $(TARGETS:%=$(BUILD)/tests/fuzz/%)

all: $(BUILD)/clew

$(BUILD)/clew: $(BUILD)/src/cli/main.o $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

$(LIBRARY): $(call objects,$(filter-out src/cli/main.c,$(SOURCES)))
$(SUPPORT): $(call objects,$(wildcard tests/support/*.c))
$(LIBRARY) $(SUPPORT):
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED) -Itests $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(UNIT_TESTS): %: %.o $(SUPPORT) $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBS) $(LDLIBS)

$(REPLAYS): %: %.o $(SUPPORT) $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) $(LDLIBS)

# `make fuzz TARGETS='text png' SECONDS=600`. What it finds is left in $(BUILD)/fuzz.
SECONDS = 120
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		LDFLAGS=-fsanitize=fuzzer $(TARGETS:%=$(BUILD)/fuzz/tests/fuzz/%)
	for target in $(TARGETS); do mkdir -p $(BUILD)/fuzz/$$target && \
		$(BUILD)/fuzz/tests/fuzz/$$target -max_total_time=$(SECONDS) -timeout=10 -max_len=8192 \
		-artifact_prefix=$(BUILD)/fuzz/$$target- $(BUILD)/fuzz/$$target \
		tests/fuzz/inputs/$$target || exit; done

bench: $(BUILD)/clew
	$(PYTHON) tests/bench/bench.py $(BUILD)/clew $(BUILD)/bench

# `make tidy FILES='src/text/*.c'` checks only some files.
FILES = $(wildcard src/*/*.c tests/*/*.c)
tidy:
	clang-tidy --quiet $(FILES) -- $(REQUIRED) -Itests

clean:
	rm -rf $(BUILD)

.PHONY: all fuzz bench tidy clean
-include $(wildcard $(BUILD)/*/*/*.d)
