# Each shared library costs every start of the program a twentieth of a millisecond, and a small job takes two.
# So the image, compression and hashing libraries are found here first, as archives where the system has them.
function(ogrecook_find_static_codecs)
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
    find_package(PNG REQUIRED)
    find_package(JPEG REQUIRED)
    pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
    pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
    pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
endfunction()

if(OGRECOOK_STATIC_CODECS)
    ogrecook_find_static_codecs()
endif()
