#include "converters/check/check.h"

#include <algorithm>

#include "converters/check/catalogue.h"
#include "converters/check/reference.h"
#include "formats/base/os.h"
#include "formats/base/text.h"
#include "formats/image/encode.h"
#include "formats/mesh/mesh_file.h"
#include "formats/ogre_xml/ogre_xml.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::check {
namespace {

using testing::contains;

struct Checked {
    std::map<std::string, std::vector<Mend>> mends;
    std::vector<Diagnostic> findings;
};

// A folder of files, of which those that a test adds are checked.
class Media {
public:
    Media() {
        for (const char* name : {"rock.png", "sky.dds", "wave.vert", "sans.ttf"}) folder_.write(name, "");
        folder_.write("base.material", "abstract material Mineral { }");
    }

    Media& add(const std::string& name, std::string_view text) {
        subjects_.push_back(folder_.write(name, text));
        return *this;
    }

    Checked check(std::string_view engine = "14", const EditedTexts& edited = {}) const {
        Job job;
        const Resources resources(job, {folder_.path()});
        std::vector<InputFile> files;
        for (const Resource& each : resources.list("")) {
            files.push_back({each, std::ranges::count(subjects_, each.file) > 0 ? Role::Subject : Role::Resource});
        }
        Settings settings = more;
        settings.version = parseEngineVersion(engine).value_or(EngineVersion());
        std::vector<std::vector<Diagnostic>> parts(files.size());
        Checked checked{
            checkFiles(
                resources, files, settings, [&](size_t rank, auto& findings) { parts[rank] = findings; }, edited)
                .mends};
        for (const auto& part : parts) checked.findings.insert(checked.findings.end(), part.begin(), part.end());
        return checked;
    }

    // "3 script/bad-value, 5 ref/texture"
    std::string codes(std::string_view engine = "14") const {
        std::vector<std::string> found;
        for (const Diagnostic& each : check(engine).findings)
            found.push_back(fmt::format("{} {}", each.place.line, each.code));
        return join(found, ", ");
    }

    Diagnostic only(std::string_view engine = "14") const {
        INFO(codes(engine));
        const Checked outcome = check(engine);
        REQUIRE(outcome.findings.size() == 1);
        return outcome.findings.front();
    }

    // Mends until nothing is left to mend, and returns the text of the last file.
    std::string mend(std::string_view engine = "14") {
        for (Checked outcome = check(engine); !outcome.mends.empty(); outcome = check(engine)) {
            REQUIRE(++rounds_ < 6);
            for (const auto& [file, mends] : outcome.mends) {
                const std::string name = file.substr(folder_.path().size() + 1);
                folder_.write(name, applyMends(folder_.read(name), mends).text);
            }
        }
        return std::string(os::readFile(subjects_.back()).text());
    }

    Settings more;

private:
    testing::TempFolder folder_;
    std::vector<std::string> subjects_;
    int rounds_ = 0;
};

std::string inPass(std::string_view lines) {
    return fmt::format("material M\n{{\ntechnique\n{{\npass\n{{\n{}\n}}\n}}\n}}\n", lines);
}
std::string inUnit(std::string_view lines) { return inPass(fmt::format("texture_unit\n{{\n{}\n}}", lines)); }

TEST_CASE("each example of the catalogue has its finding alone, and its mend has none") {
    for (const CodeEntry* entry : catalogue()) {
        if (entry->extension.empty()) continue;
        INFO(entry->code);
        const std::string name = fmt::format("example{}", entry->extension);
        Media faulty;
        const Diagnostic finding = faulty.add(name, entry->example).only(entry->engine);
        CHECK(finding.code == entry->code);
        CHECK(contains(entry->severity, toString(finding.severity)));
        CHECK(Media().add(name, entry->mend).codes(entry->engine).empty());
        // A decimal comma is the one example that --fix leaves, since the value would change.
        const bool mended = faulty.mend(entry->engine) != entry->example;
        CHECK(mended == (entry->fixable && entry->code != "script/misread-number"));
        if (mended) CHECK(faulty.codes(entry->engine).empty());
    }
}

TEST_CASE("the manual's tables are those of the program") {
    CHECK(os::readFile(testing::sourcePath("docs/findings.md")).text() == findingsReference());
    CHECK(os::readFile(testing::sourcePath("docs/keywords.md")).text() == keywordReference(script::Grammar::builtIn()));
}

TEST_CASE("messages say where a keyword belongs, and which forms it has") {
    CHECK(Media().add("a.material", "material M { technique { diffuse 1 1 1 } }").only().message ==
          "'diffuse' belongs in a pass, not in a technique");
    const Diagnostic surplus = Media().add("a.material", inPass("ambient 1 1 1 1 1")).only();
    CHECK(toString(surplus.severity) == "error");
    CHECK(contains(surplus.message, "'ambient <red> <green> <blue> [<alpha>]' or 'ambient vertexcolour'"));
    CHECK(surplus.place.column == 17);
}

TEST_CASE("twenty heirs of a parent that is not imported make one finding") {
    std::string heirs;
    for (int i = 0; i < 20; ++i)
        heirs += fmt::format("material M{} : Mineral {{ technique {{ pass {{ diffuse $tint }} }} }}\n", i);
    CHECK(Media().add("a.material", heirs).only().hint == "add the line: import * from \"base.material\"");
}

TEST_CASE("a name that two files define is reported with both places") {
    const Diagnostic finding = Media().add("a.material", "\nmaterial M { }").add("b.material", "material M { }").only();
    CHECK(toString(finding.place).ends_with("b.material:1:10"));
    CHECK(toString(finding.related.at(0).place).ends_with("a.material:2:10"));
}

TEST_CASE("a mistake in an inherited line is reported once, with both places") {
    const Diagnostic finding =
        Media()
            .add("z.material", "abstract pass P\n{\nlighting $lit\n}")
            .add("a.material",
                 "import P from \"z.material\"\nmaterial A { set $lit of\ntechnique { pass : P { } } }\n"
                 "material B : A { }")
            .only();
    CHECK(toString(finding.place).ends_with("z.material:3:1"));
    CHECK(toString(finding.related.at(0).place).ends_with("a.material:2:10"));
}

TEST_CASE("the target decides whether a keyword is fine, deprecated or gone") {
    Media media;
    media.add("a.material", inPass("normalise_normals on"));
    CHECK(media.codes("1.4") == "7 version/too-new");
    CHECK(media.codes("1.12").empty());
    CHECK(media.codes("13") == "7 version/deprecated");
    CHECK(media.codes("14") == "7 version/removed");
}

TEST_CASE("a misspelt type does not hide what follows it") {
    const Checked outcome = Media()
                                .add("a.particle",
                                     "particle_system P\n{\nquota 99\nemitter Bax\n{\nwidth 3\n}\n"
                                     "affector LinearForce\n{\nforce_vectr 0 1 0\n}\n}")
                                .check();
    REQUIRE(outcome.findings.size() == 2);
    CHECK(outcome.findings.front().message.ends_with("did you mean 'Box'?"));
    CHECK(outcome.findings.back().message.ends_with("did you mean 'force_vector'?"));
}

TEST_CASE("a lost or surplus brace gives one finding, at its place") {
    const auto with = [](std::string_view passHeader, std::string_view passEnd) {
        return fmt::format(
            "material A\n{{\n  technique\n  {{\n    {}\n      lighting off\n{}    pass\n    {{\n    }}\n  }}\n}}\n"
            "material B\n{{\n  oops 1\n}}\n",
            passHeader, passEnd);
    };
    CHECK(Media().add("a.material", with("pass {", "")).codes() ==
          "5 syntax/unclosed-brace, 14 script/unknown-keyword");
    CHECK(Media().add("a.material", with("pass", "    }\n")).codes() ==
          "5 syntax/missing-brace, 15 script/unknown-keyword");
    CHECK(Media().add("a.material", with("pass {", "    }\n    }\n")).codes() ==
          "8 syntax/stray-brace, 16 script/unknown-keyword");
}

TEST_CASE("frames and faces are looked for one by one") {
    Media media;
    for (const char* name :
         {"f_0.dat", "f_2.dat", "c_fr.dat", "c_bk.dat", "c_lf.dat", "c_rt.dat", "c_up.dat", "c_DN.dat"})
        media.add(name, "");
    const Checked outcome =
        media.add("a.material", inPass("texture_unit { anim_texture f.dat 3 1 }\ntexture_unit { texture c.dat cubic }"))
            .check();
    REQUIRE(outcome.findings.size() == 2);
    CHECK(outcome.findings.front().message == "texture 'f_1.dat' is not found");
    CHECK(contains(outcome.findings.back().message, "'c_dn.dat' is spelt 'c_DN.dat'"));
}

TEST_CASE("findings do not depend on how a script was saved") {
    const std::string text =
        "// caf\xC3\xA9\nmaterial M\n{\n    technique\n    {\n        diffuse 1 1 1\n    }\n    oops 1\n}\n";
    const std::string expected = "6 script/wrong-block, 8 script/unknown-keyword";
    const auto replaced = [&](char old, std::string_view with) { return join(split(text, old), with); };
    for (const std::string& variant : {text, replaced('\n', "\r\n"), replaced('\n', "\r"), replaced(' ', "\t"),
                                       "\xEF\xBB\xBF" + text, replaced('\xC3', ""), text.substr(0, text.size() - 1)}) {
        CHECK(Media().add("a.material", variant).codes() == expected);
    }
    CHECK(
        contains(Media().add("a.material", os::recode(text, "UTF-8", "UTF-16").value_or("")).only().message, "UTF-16"));
    Media marked;
    CHECK(marked.add("a.material", "\xEF\xBB\xBFmaterial M { }").only().code == "syntax/byte-order-mark");
    CHECK(marked.mend() == "material M { }");
}

TEST_CASE("deep, circular and exploding inheritance each give one error") {
    constexpr int kLength = 5000;
    std::string backward = "material M0 { receive_shadows on }\n";
    std::string circle;
    std::string doubling = backward;
    for (int i = 1; i < kLength; ++i) {
        backward += fmt::format("material M{} : M{} {{ receive_shadows on }}\n", i, i - 1);
        circle += fmt::format("material M{} : M{} {{ }}\n", i, i % (kLength - 1) + 1);
        if (i < 40) doubling += fmt::format("abstract material M{0} : M{1} M{1} {{ }}\n", i, i - 1);
    }
    CHECK(Media().add("a.material", backward).codes() == "102 inherit/too-deep");
    CHECK(Media().add("a.material", circle).codes() == "1 inherit/circular");
    CHECK(Media().add("a.material", doubling).only().code == "inherit/too-deep");
    CHECK(Media().add("a.material", "material M {" + std::string(100000, '{')).check().findings.size() <= 2);
}

TEST_CASE("comments and the selection hide findings") {
    Media media;
    media.add("a.material",
              "// ogrecook: ignore-file version\n" +
                  inPass("// ogrecook: ignore script/unknown-keyword\noops 1\noops 2 // ogrecook: ignore\n"
                         "oops 3 // ogrecook: ignore ref\nnormalise_normals on\nlighting of"));
    CHECK(media.codes() == "11 script/unknown-keyword, 13 script/bad-value");
    media.more.selection = {{"script/bad-value"}, {"script"}};
    CHECK(media.codes() == "13 script/bad-value");
}

TEST_CASE("a project's grammar adds its plugins' words") {
    const std::string text =
        "particle_system P\n{\nrenderer ribbon\nribbon_length 2\naffector Wind { gust 2 }\n}\nocean Calm { height 1 }";
    CHECK(Media().add("a.particle", text).codes() ==
          "3 script/bad-value, 5 script/unknown-type, 7 script/unknown-block");

    std::vector<std::unique_ptr<script::Source>> plugins;
    plugins.push_back(std::make_unique<script::Source>(
        "p.grammar",
        Blob::from(std::string("grammar 1\nblock particle_system\n{\nrenderer ribbon\nribbon_length \"<real>\"\n}\n"
                               "variant affector Wind { gust \"<real(0..1)>\" }\n"
                               "block ocean inside script name required { height \"<real>\" }"))));
    const script::Grammar grammar(std::move(plugins));
    Media media;
    media.more.grammar = &grammar;
    CHECK(media.add("a.particle", text).codes() == "5 script/out-of-range");
}

TEST_CASE("damaged grammars are refused with a message") {
    const std::string sound =
        "grammar 1\ntype t \"a|b [<x:real(0..1)>...]\" since 1.8\ngroup g { k \"<t> (c | <@font>)\" keyed }\n"
        "block b inside script|pass name required uses g\nvariant emitter E { w \"<uint>\" }\nprovides texture rt*\n";
    const auto outcome = testing::parseDamaged(
        asBytes(sound),
        [](const Blob& bytes) {
            std::vector<std::unique_ptr<script::Source>> plugins;
            plugins.push_back(std::make_unique<script::Source>("p.grammar", bytes));
            const script::Grammar grammar(std::move(plugins));
        },
        200);
    CHECK(outcome.truncationsRefused > 0);
}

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

TEST_CASE("a scene's meshes, materials and particle systems must exist") {
    const std::string scene = R"(<scene><nodes><node><entity meshFile="gone.mesh" material="M"/>
        <particleSystem template="Smoke"/></node></nodes></scene>)";
    CHECK(Media().add("a.scene", scene).add("a.material", inPass("")).codes() == "1 ref/mesh, 2 ref/object");
    CHECK(Media().add("a.scene", scene).add("a.material", inPass("")).add("gone.3ds", "").codes() == "2 ref/object");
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

Mesh triangleMesh(std::string_view more) {
    Diagnostics ignored;
    const std::string vertex = R"(<vertex><position x="{}" y="1" z="0"/><texcoord u="0" v="0"/></vertex>)";
    const std::string text = fmt::format(
        R"(<mesh><submeshes><submesh material="M" usesharedvertices="false"><faces><face v1="0" v2="1" v3="2"/></faces>)"
        R"(<geometry vertexcount="3"><vertexbuffer positions="true" texture_coords="1">{}{}{}</vertexbuffer></geometry>{})"
        R"(</submesh></submeshes></mesh>)",
        fmt::format(fmt::runtime(vertex), 0), fmt::format(fmt::runtime(vertex), 1),
        fmt::format(fmt::runtime(vertex), 2), more);
    return std::get<Mesh>(readOgreXml(Blob::from(text), "t.mesh.xml", ignored));
}

std::string meshBytes(const Mesh& mesh, MeshVersion version = MeshVersion::V1_100) {
    MemorySink sink;
    writeMesh(mesh, sink, version);
    return std::string(asText(sink.bytes));
}

TEST_CASE("a mesh that is newer than the target names both versions and the command that downgrades") {
    const Diagnostic finding =
        Media().add("a.material", inPass("")).add("t.mesh", meshBytes(triangleMesh(""), MeshVersion::V1_8)).only("1.7");
    CHECK(toString(finding.severity) == "error");
    for (const char* part : {"v1.8", "v1.41", "ogrecook convert", "--ogre 1.7"}) CHECK(contains(finding.message, part));
}

TEST_CASE("meshes are held against their materials, skeletons and bounds") {
    Mesh mesh = triangleMesh("");
    CHECK(Media().add("t.mesh", meshBytes(mesh)).codes() == "0 ref/material");
    CHECK(
        Media().add("t.mesh", meshBytes(mesh)).add("a.material", inUnit("texture rock.png\ntex_coord_set 1")).codes() ==
        "0 mesh/missing-coordinates");
    CHECK(Media()
              .add("t.mesh", meshBytes(mesh))
              .add("a.material", inUnit("texture rock.png\ntex_coord_set 1\nenv_map planar"))
              .codes()
              .empty());

    mesh.skeleton = "absent.skeleton";
    mesh.bounds = MeshBounds{Vec3(0), Vec3(1), 1};
    mesh.subMeshes[0].vertices->weights = {{0, 0, 0.5F}, {1, 0, 0.2F}, {1, 1, 0.2F},
                                           {1, 2, 0.2F}, {1, 3, 0.2F}, {1, 4, 0.2F}};
    CHECK(Media().add("t.mesh", meshBytes(mesh)).add("a.material", inPass("")).codes() ==
          "0 weights/sum, 0 weights/no-bone, 0 weights/too-many, 0 mesh/bounds, 0 ref/skeleton");
}

TEST_CASE("images must decode, and on request be used") {
    const Bytes png = encodePng(Image(8, 8));
    Media media;
    media.add("cut.png", asText(png).substr(0, png.size() / 2))
        .add("spare.png", asText(png))
        .add("a.material", inUnit("texture cut.png"));
    CHECK(media.codes() == "0 file/truncated");
    media.more.unused = true;
    CHECK(media.codes() == "1 unused/definition, 0 file/truncated, 0 unused/file");
}

}  // namespace
}  // namespace ogrecook::check
