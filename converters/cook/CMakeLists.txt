ogrecook_module(USES converters_bezier converters_geometry converters_model formats_archive formats_image formats_mesh formats_pack formats_scene
                     formats_script)
