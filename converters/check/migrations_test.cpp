#include "converters/check/test_media.h"
#include "testing/robustness.h"

namespace ogrecook::check {
namespace {

TEST_CASE("fixes keep comments, line ends, encoding and every other byte") {
    const auto file = [](std::string_view lines) { return join(split("// caf\xE9\n" + inUnit(lines), '\n'), "\r\n"); };
    Media media;
    media.add("a.material", file("\tcubic_texture sky.dds combinedUVW  // sky\n  binding_type vertex\nscale 0.5f,  "
                                 "2;\nrotate 1,5\nfiltring none"));
    CHECK(media.mend() == file("\ttexture sky.dds cubic  // sky\nscale 0.5  2\nrotate 1,5\nfiltring none"));
}

TEST_CASE("a material of OGRE 0.9 is rebuilt around its lines") {
    Media media;
    media.add("a.material",
              "Wet Rock // old\n{\n\tfiltering none\n\tscene_blend modulate\n\t// layer\n\t{\n\t\ttexture rock.png\n"
              "\t\talpha_rejection greater 9\n\t\ttex_anisotropy 4\n\t}\n}\n");
    CHECK(media.codes("0.9").empty());
    CHECK(media.mend() ==
          "material \"Wet Rock\" // old\n{\n\ttechnique\n\t{\n\t\tpass\n\t\t{\n\t\t\tscene_blend src_colour "
          "one_minus_src_colour\n"
          "\t\t\t// layer\n\t\t\talpha_rejection greater 9\n\t\t\ttexture_unit\n\t\t\t{\n\t\t\t\tfiltering "
          "none\n\t\t\t\ttexture rock.png\n"
          "\t\t\t\tmax_anisotropy 4\n\t\t\t}\n\t\t}\n\t}\n}\n");
    CHECK(media.codes().empty());
}

TEST_CASE("old overlays, fonts and particle systems get today's headers") {
    CHECK(Media().add("a.fontdef", "My Font\n{\nsource sans.ttf\n}").mend() ==
          "font \"My Font\"\n{\nsource sans.ttf\n}");
    CHECK(Media().add("a.particle", "Fx/Big Smoke\n{\n}").mend() == "particle_system \"Fx/Big Smoke\"\n{\n}");
    Media media;
    media.add("t.inc", "template container Panel(T)\n{\n}\n");
    media.add("a.overlay", "#include <t.inc>\nHud\n{\ncontainer Panel(Top Bar) : T\n{\n}\n}\n");
    CHECK(media.codes("1.7").empty());
    CHECK(media.mend() == "import * from \"t.inc\"\noverlay Hud\n{\noverlay_element \"Top Bar\" Panel : T\n{\n}\n}\n");
    CHECK(media.codes().empty());
}

TEST_CASE("a glyph number with a leading zero is octal to the engine") {
    CHECK(Media().add("a.fontdef", "font F { source rock.png\nglyph u0068 0 0 1 1 }").mend() ==
          "font F { source rock.png\nglyph u68 0 0 1 1 }");
}

TEST_CASE("a name is not put in quotes if something uses its first word") {
    const std::string used = "material Wet Rock { }\nmaterial Puddle : Wet { }";
    CHECK(Media().add("a.material", used).codes() == "1 syntax/unquoted-name");
    CHECK(Media().add("a.material", used).mend() == used);
    CHECK(Media().add("a.material", "material Wet Rock { }\nparticle_system P { material Wet Rock }").mend() ==
          "material \"Wet Rock\" { }\nparticle_system P { material \"Wet Rock\" }");
}

TEST_CASE("the fix for a texture alias keeps the resolved texture") {
    const std::string parent =
        "material P { technique { pass { } pass {\ntexture_unit { texture rock.png }\ntexture_unit\n{\n";
    Media media;
    media.add(
        "a.material",
        parent +
            "texture_alias Sky\ntex_coord_set 1\n}\n} } }\nmaterial C : P\n{\n set_texture_alias Sky sky.dds\n}\n");
    CHECK(media.codes("1.11").empty());
    CHECK(media.mend() ==
          parent +
              "tex_coord_set 1\n}\n} } }\nmaterial C : P\n{\n technique\n {\n  pass\n  {\n  }\n  pass\n  {\n"
              "   texture_unit\n   {\n   }\n   texture_unit\n   {\n    texture sky.dds\n   }\n  }\n }\n}\n");
    CHECK(media.codes().empty());
}

TEST_CASE("damaged scripts are checked and mended without harm") {
    const std::string sound =
        "import * from \"base.material\"\nOld\n{\n filtering none\n {\n  alpha_rejection less 3\n }\n}\n" +
        inUnit("texture_alias A\ncubic_texture sky.dds separateUV\nanim_texture a.png 2 1;") +
        "material C : M { set_texture_alias A rock.png\ntechnique { pass * { } } }\n"
        "particle_system S { emitter Box { emit_emitter x } }\ncontainer Panel(P) : Q { caption a: }\n"
        "compositor K { technique { target t { pass render_quad { input 0 t } } } }\nvertex_program V asm { syntax a }";
    Media media;
    media.add("a.material", sound);
    const std::string file = media.check().findings.front().place.file;
    const auto outcome = testing::parseDamaged(asBytes(sound), [&](const Blob& bytes) {
        for (const auto& entry : media.check("14", {{file, bytes}}).mends) applyMends(bytes.text(), entry.second);
    });
    CHECK(outcome.truncationsRefused + outcome.mutationsRefused == 0);
}

}  // namespace
}  // namespace ogrecook::check
