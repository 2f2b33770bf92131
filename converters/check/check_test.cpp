#include "converters/check/catalogue.h"
#include "converters/check/reference.h"
#include "converters/check/test_media.h"
#include "testing/robustness.h"

namespace ogrecook::check {
namespace {

using testing::contains;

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
    for (int i = 0; i < 20; ++i) {
        heirs += fmt::format("material M{} : Mineral {{ technique {{ pass {{ diffuse $tint }} }} }}\n", i);
    }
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
         {"f_0.dat", "f_2.dat", "c_fr.dat", "c_bk.dat", "c_lf.dat", "c_rt.dat", "c_up.dat", "c_DN.dat"}) {
        media.add(name, "");
    }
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

}  // namespace
}  // namespace ogrecook::check
