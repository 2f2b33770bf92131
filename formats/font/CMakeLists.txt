# Only FreeType's headers: the library is opened when a font is first needed.
pkg_check_modules(FREETYPE REQUIRED freetype2)
ogrecook_module(USES formats_base formats_image)
target_include_directories(${MODULE} SYSTEM PRIVATE ${FREETYPE_INCLUDE_DIRS})
