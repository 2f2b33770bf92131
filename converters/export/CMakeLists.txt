ogrecook_module(USES converters_model formats_archive formats_gltf
                LIBRARIES converters_geometry formats_image formats_script TEST_USES converters_import)
