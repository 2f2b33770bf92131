#include "formats/script/library.h"

#include <map>

#include "formats/base/text.h"
#include "formats/script/script.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::script {
namespace {

using Texts = std::map<std::string, std::string>;

ScriptFiles filesOf(const Texts& texts, std::vector<std::string>* read = nullptr) {
    ScriptFiles files;
    files.candidates = [texts](std::string_view extension, std::string_view /*name*/) {
        std::vector<std::string> names;
        for (const auto& entry : texts) {
            if (entry.first.ends_with(extension)) names.push_back(entry.first);
        }
        return names;
    };
    files.locate = [texts](std::string_view name) {
        return std::string(texts.contains(std::string(name)) ? name : "");
    };
    files.read = [texts, read](const std::string& name) {
        if (read) read->push_back(name);
        return Blob::from(texts.at(name));
    };
    return files;
}

std::string outline(const Object& object) {
    std::string text(object.keyword);
    for (const std::string_view word : {object.name, object.type()}) {
        if (!word.empty()) text += fmt::format(" {}", word);
    }
    text += '{';
    for (const Property& property : object.properties) text += fmt::format("{} {};", property.keyword, property.text());
    for (const Object& child : object.children) text += outline(child);
    return text + '}';
}

// The object, followed by the code of each warning.
std::string resolved(const Texts& texts, std::string_view kind, std::string_view name) {
    Library library(filesOf(texts));
    Diagnostics diagnostics;
    const Object* object = library.find(kind, name, diagnostics);
    std::string text = object ? outline(*object) : "none";
    for (const Diagnostic& diagnostic : diagnostics.items()) text += ' ' + diagnostic.code;
    return text;
}

std::string resolvedMaterial(const std::string& text) { return resolved({{"a.material", text}}, "material", "M"); }

TEST_CASE("unnamed blocks override in order and named ones by name") {
    CHECK(resolvedMaterial("material P { technique { pass { lighting off } pass b { depth_write off } } }\n"
                           "material M : P { technique { pass { shading flat } pass b { depth_write on } } }") ==
          "material M{technique{pass{lighting off;shading flat;}pass b{depth_write off;depth_write on;}}}");
}

TEST_CASE("a numbered pass does not override an unnamed one") {
    CHECK(resolvedMaterial("material P { technique { pass { } pass { lighting off } } }\n"
                           "material M : P { technique { pass 1 { shading flat } } }") ==
          "material M{technique{pass{}pass{lighting off;}pass 1{shading flat;}}} inherit/unnamed-override");
}

TEST_CASE("a wildcard overrides every block that it fits") {
    CHECK(resolvedMaterial("material P { technique { pass a1 { } pass b { } pass a2 { } } }\n"
                           "material M : P { technique { pass a* { lighting off } } }") ==
          "material M{technique{pass a1{lighting off;}pass b{}pass a2{lighting off;}}}");
}

TEST_CASE("variables cross imports, and the heir's value wins") {
    const Texts texts{{"base.inc2",
                       "set $shade flat\nabstract pass Tinted { set $tint \"1 0 0\"\n"
                       "diffuse $tint\nshading $shade }"},
                      {"a.material",
                       "import * from \"base.inc2\"\n"
                       "material M { set $tint \"0 1 0\"\ntechnique { pass : Tinted { } } }"}};
    CHECK(resolved(texts, "material", "M") == "material M{technique{pass{diffuse 0 1 0;shading flat;}}}");
}

TEST_CASE("a parent further down passes on only its own lines") {
    CHECK(resolvedMaterial("material G { receive_shadows off }\nmaterial M : P { }\nmaterial P : G { lod_values 5 }") ==
          "material M{lod_values 5;} inherit/late-parent");
}

TEST_CASE("a material of OGRE 0.9 comes in today's form") {
    CHECK(
        resolvedMaterial("M\n{\nLighting OFF\nfiltering none\nscene_blend modulate\n{\ncubic_texture a.jpg separateUV\n"
                         "alpha_rejection greater 128\n}\n{\ntex_filtering trilinear\n}\n}\n") ==
        "material M{technique{pass{lighting off;scene_blend src_colour one_minus_src_colour;"
        "alpha_rejection greater 128;texture_unit{filtering none;texture a.jpg cubic;}"
        "texture_unit{filtering none;filtering trilinear;}}}}");
}

TEST_CASE("a texture alias replaces the name and keeps the options") {
    CHECK(resolvedMaterial("material P { technique { pass { texture_unit Sky { texture a.dds cubic } } } }\n"
                           "material M : P { set_texture_alias Sky b.dds }") ==
          "material M{set_texture_alias Sky b.dds;technique{pass{texture_unit Sky{texture b.dds cubic;}}}}");
}

TEST_CASE("old overlays come with their includes and templates") {
    const Texts texts{
        {"t.inc", "template container Panel(T)\n{\nleft 1\nelement TextArea(Label)\n{\ncaption FPS:\n}\n}\n"},
        {"a.overlay",
         "#include <t.inc>\nMy Hud\n{\ncontainer BorderPanel(Box) : T\n{\ntop 2\n}\n"
         "entity knot.mesh(K)\n{\nposition 0 0 -5\n}\n}\n"}};
    CHECK(resolved(texts, "overlay", "My Hud") ==
          "overlay My Hud{overlay_element Box BorderPanel{left 1;top 2;overlay_element Label TextArea{caption FPS:;}}"
          "entity K knot.mesh{position 0 0 -5;}}");
}

TEST_CASE("a name of several words with no quotes is found whole, and by its first word") {
    const Texts texts{{"a.material", "material Wet Rock { }"}};
    CHECK(resolved(texts, "material", "Wet Rock") == "material Wet Rock{}");
    CHECK(resolved(texts, "material", "Wet") == "material Wet Rock{}");
}

TEST_CASE("a font may name punctuation by writing it") {
    CHECK(resolved({{"a.fontdef", "F\n{\nglyph \" 0 0 1 1\nglyph { 0 0 1 1\nglyph } 0 0 1 1\n}"}}, "font", "F") ==
          "font F{glyph \" 0 0 1 1;glyph { 0 0 1 1;glyph } 0 0 1 1;}");
}

TEST_CASE("values read as in the engine, and lines that it refuses are left out") {
    Library library(filesOf({{"a.particle",
                              "P\n{\n quota 010\n particle_width 0.5f\n qota 3\n"
                              " emitter Point\n {\n  colour 1, 0, .5\n  direction 1 0\n }\n}"}}));
    Diagnostics diagnostics;
    const Object* system = library.find("particle_system", "P", diagnostics);
    REQUIRE(system);
    CHECK(system->find("quota")->integer() == 8);
    CHECK(system->find("particle_width")->real() == 0.5F);
    CHECK(toString(system->find("particle_width")->place()) == "a.particle:4:2");
    CHECK(system->children.at(0).find("colour")->colour() == Vec4(1, 0, 0.5F, 1));
    CHECK_FALSE(system->children.at(0).find("direction"));
    CHECK(diagnostics.count("script/ignored") == 2);
}

TEST_CASE("the first definition wins, and later files stay unread") {
    std::vector<std::string> read;
    Library library(filesOf({{"a.material", "material M { lod_values 1 }\nmaterial Broken { oops }"},
                             {"b.material", "material M { lod_values 2 }"},
                             {"c.particle", "particle_system M { }"}},
                            &read));
    Diagnostics diagnostics;
    CHECK(outline(*library.find("material", "M", diagnostics)) == "material M{lod_values 1;}");
    CHECK(diagnostics.items().empty());
    CHECK(join(read, " ") == "a.material");
    CHECK(join(library.namesOf("material", "a.material"), " ") == "M Broken");
    CHECK_FALSE(library.find("material", "Absent", diagnostics));
}

TEST_CASE("asking for the names of a file that is not text gives the cause") {
    Library library(filesOf({{"a.material", std::string("\xFF\xFEm\0", 4)}}));
    CHECK(library.namesOf("material").empty());
    CHECK(testing::thrownBy([&] { library.namesOf("material", "a.material"); }).code == "syntax/encoding");
}

TEST_CASE("damaged scripts are read to the end") {
    const std::string sound =
        "import * from \"a.material\"\nset $c \"1 0 0\"\nabstract pass B { diffuse $c }\n/* note */\n"
        "material P { technique { pass a : B { texture_unit T { texture \"a b.png\" 2d } } } }\n"
        "material M : P {\n set_texture_alias T c.png\n technique { pass * { lighting off } } }\n"
        "Old\n{\n filtering none\n {\n  alpha_rejection less 3\n }\n}\n";
    const auto outcome = testing::parseDamaged(asBytes(sound), [](const Blob& bytes) {
        Library library(filesOf({{"a.material", ""}, {"b.material", std::string(bytes.text())}}));
        Diagnostics diagnostics;
        for (const std::string_view name : library.namesOf("material")) library.find("material", name, diagnostics);
    });
    CHECK(outcome.truncationsRefused + outcome.mutationsRefused == 0);
}

}  // namespace
}  // namespace ogrecook::script
