# Installing, for this machine or for TARGET. The installed tree names no absolute path, so it can be moved.

PREFIX ?= /usr/local
# The libraries' folder inside PREFIX, such as lib64.
LIB := lib
# Lets a program find the shared library in a prefix where the loader does not look.
RPATH_FLAG := -Wl,-rpath,$${libdir}
RPATH = $(if $(filter /usr,$(PREFIX)),,$(and $(INSTALLED_SHARED),$(LOADED_AS),$(RPATH_FLAG)))

# zsh and sh pass PREFIX=~/.local on as it is written.
ROOT = $(DESTDIR)$(if $(filter ~/%,$(PREFIX)),$(HOME)$(PREFIX:~%=%),$(PREFIX))
CMAKE_DIR = $(LIB)/cmake/kryverify
DOC_DIR := share/doc/kryverify
# Holds only the archive. SwiftPM drops an rpath, and has no portable way to ask for one beside a shared library.
STATIC_DIR = $(LIB)/kryverify-static
PC_FILES = $(LIB)/pkgconfig/kryverify.pc $(LIB)/pkgconfig/kryverify-static.pc
PACKAGE_FILES = $(PC_FILES) $(CMAKE_DIR)/kryverifyConfig.cmake $(CMAKE_DIR)/kryverifyConfigVersion.cmake
FILL_IN = sed -e 's|@VERSION@|$(VERSION)|' -e 's|@RPATH@|$(RPATH)|' -e 's|@LIB@|$(LIB)|' -e 's|@STATIC_NAME@|$(STATIC_NAME)|' \
	-e 's|@SHARED_PATH@|$(SHARED_DIR)/$(SONAME)|' -e 's|@LOADED_AS@|$(LOADED_AS)|' -e 's|@IMPORT_LIB@|$(IMPORT_LIB)|' \
	-e 's|@LIB_TO_PREFIX@|$(shell echo '$(LIB)' | sed 's|[^/][^/]*|..|g')|'
DIST = kryverify-$(VERSION)-$(or $(TARGET),$(HOST))

STATIC_NAME := $(if $(filter %-msvc,$(TARGET)),kryverify.lib,libkryverify.a)
# Windows looks for a shared library on PATH.
SHARED_DIR = $(if $(IMPORT_LIB),bin,$(LIB))

# For another machine, only the archive can be built with no linker of that machine's. TARGET_CLI is a command built for it.
INSTALLED_STATIC = $(if $(TARGET),$(TARGET_STATIC_LIB),$(STATIC_LIB))
INSTALLED_SHARED = $(if $(TARGET),$(and $(TARGET_CC),$(TARGET_SHARED_LIB)),$(SHARED_LIB))
INSTALLED_CLI = $(if $(TARGET),$(TARGET_CLI),$(CLI))

.PHONY: install uninstall dist
install: $(INSTALLED_CLI) $(INSTALLED_STATIC) $(INSTALLED_SHARED)
	install -d $(foreach folder,include $(LIB)/pkgconfig $(STATIC_DIR) $(CMAKE_DIR) $(DOC_DIR),"$(ROOT)/$(folder)")
	install -m 644 $(HEADERS) "$(ROOT)/include"
	install -m 644 $(INSTALLED_STATIC) "$(ROOT)/$(LIB)/$(STATIC_NAME)"
	ln -sf ../$(STATIC_NAME) "$(ROOT)/$(STATIC_DIR)/$(STATIC_NAME)"
	$(if $(INSTALLED_CLI),$(install_cli))
	$(if $(INSTALLED_SHARED),$(install_shared))
	install -m 644 LICENSE-APACHE LICENSE-MIT "$(ROOT)/$(DOC_DIR)"
	umask 022; for file in $(PACKAGE_FILES); do \
		$(FILL_IN) "make/package/$$(basename $$file).in" > "$(ROOT)/$$file" || exit; \
	done

define install_cli
install -d "$(ROOT)/bin"
install -m 755 $(INSTALLED_CLI) "$(ROOT)/bin/kryverify$(EXE)"
endef

define install_shared
install -d "$(ROOT)/$(SHARED_DIR)"
install -m 755 $(INSTALLED_SHARED) "$(ROOT)/$(SHARED_DIR)"
$(if $(IMPORT_LIB),install -m 644 $(dir $(INSTALLED_SHARED))$(IMPORT_LIB) "$(ROOT)/$(LIB)")
$(if $(SHARED_NAME),ln -sf $(SONAME) "$(ROOT)/$(LIB)/$(SHARED_NAME)")
endef

uninstall:
	rm -f $(foreach file,bin/kryverify$(EXE) $(HEADERS) $(SHARED_DIR)/$(SONAME) $(PC_FILES) \
		$(addprefix $(LIB)/,$(STATIC_NAME) $(SHARED_NAME) $(IMPORT_LIB)),"$(ROOT)/$(file)")
	rm -rf "$(ROOT)/$(STATIC_DIR)" "$(ROOT)/$(CMAKE_DIR)" "$(ROOT)/$(DOC_DIR)"

dist:
	rm -rf $(BUILD)/$(DIST)
	$(MAKE) install DESTDIR= PREFIX=$(BUILD)/$(DIST)
	tar -C $(BUILD) -czf $(BUILD)/$(DIST).tar.gz $(DIST)
