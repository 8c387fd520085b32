# Installing. The installed tree names no absolute path, so it can be moved.

PREFIX ?= /usr/local
# The libraries' folder inside PREFIX, such as lib64.
LIB := lib
# Lets a program find the shared library in a prefix where the loader does not look.
RPATH_FLAG := -Wl,-rpath,$${libdir}
RPATH = $(if $(filter /usr,$(PREFIX)),,$(RPATH_FLAG))

# zsh and sh pass PREFIX=~/.local on as it is written.
ROOT = $(DESTDIR)$(if $(filter ~/%,$(PREFIX)),$(HOME)$(PREFIX:~%=%),$(PREFIX))
CMAKE_DIR = $(LIB)/cmake/kryverify
DOC_DIR := share/doc/kryverify
# Holds only the archive. SwiftPM drops an rpath, and has no portable way to ask for one beside a shared library.
STATIC_DIR = $(LIB)/kryverify-static
PC_FILES = $(LIB)/pkgconfig/kryverify.pc $(LIB)/pkgconfig/kryverify-static.pc
PACKAGE_FILES = $(PC_FILES) $(CMAKE_DIR)/kryverifyConfig.cmake $(CMAKE_DIR)/kryverifyConfigVersion.cmake
FILL_IN = sed -e 's|@VERSION@|$(VERSION)|' -e 's|@SONAME@|$(SONAME)|' -e 's|@RPATH@|$(RPATH)|' -e 's|@LIB@|$(LIB)|' \
	-e 's|@LOADED_AS@|$(LOADED_AS)|' -e 's|@LIB_TO_PREFIX@|$(shell echo '$(LIB)' | sed 's|[^/][^/]*|..|g')|'
DIST = kryverify-$(VERSION)-$(HOST)

.PHONY: install uninstall dist
install: all
	install -d $(foreach folder,bin include $(LIB)/pkgconfig $(STATIC_DIR) $(CMAKE_DIR) $(DOC_DIR),"$(ROOT)/$(folder)")
	install -m 755 $(CLI) "$(ROOT)/bin"
	install -m 644 $(HEADERS) "$(ROOT)/include"
	install -m 644 $(STATIC_LIB) $(SHARED_LIB) "$(ROOT)/$(LIB)"
	ln -sf $(SONAME) "$(ROOT)/$(LIB)/$(SHARED_NAME)"
	ln -sf ../libkryverify.a "$(ROOT)/$(STATIC_DIR)/libkryverify.a"
	install -m 644 LICENSE-APACHE LICENSE-MIT "$(ROOT)/$(DOC_DIR)"
	umask 022; for file in $(PACKAGE_FILES); do \
		$(FILL_IN) "make/package/$$(basename $$file).in" > "$(ROOT)/$$file" || exit; \
	done

uninstall:
	rm -f $(foreach file,bin/kryverify $(HEADERS) $(LIB)/libkryverify.a $(LIB)/$(SONAME) $(LIB)/$(SHARED_NAME) \
		$(PC_FILES),"$(ROOT)/$(file)")
	rm -rf "$(ROOT)/$(STATIC_DIR)" "$(ROOT)/$(CMAKE_DIR)" "$(ROOT)/$(DOC_DIR)"

dist:
	rm -rf $(BUILD)/$(DIST)
	$(MAKE) install DESTDIR= PREFIX=$(BUILD)/$(DIST)
	tar -C $(BUILD) -czf $(BUILD)/$(DIST).tar.gz $(DIST)
