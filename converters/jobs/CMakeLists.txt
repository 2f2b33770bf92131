# Jobs tie the other modules together, so they may use all of them.
file(GLOB_RECURSE lists CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/formats/CMakeLists.txt"
     "${PROJECT_SOURCE_DIR}/converters/CMakeLists.txt" "${PROJECT_SOURCE_DIR}/runtime/CMakeLists.txt")
list(TRANSFORM lists REPLACE "/CMakeLists.txt" "")
list(TRANSFORM lists REPLACE "/" "_")
list(REMOVE_ITEM lists converters_jobs)
ogrecook_module(USES ${lists})
