ogrecook_module(USES converters_geometry converters_model converters_quake3
                     formats_scene formats_script formats_archive formats_image formats_mesh formats_skeleton formats_ogre_xml)
