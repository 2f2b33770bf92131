ogrecook_module(USES converters_model formats_archive LIBRARIES converters_geometry formats_image formats_script
                TEST_USES converters_import)
