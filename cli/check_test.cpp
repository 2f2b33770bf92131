#include <algorithm>
#include <filesystem>
#include <set>

#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/base/value.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using testing::contains;
using testing::runOgrecook;

constexpr std::string_view kMaterialWithTypo =
    "material M\n{\n    technique\n    {\n        pass\n        {\n            lightning off\n        }\n    }\n}\n";

std::vector<Value> checkFindings(std::vector<std::string> arguments, const std::string& folder = {}) {
    arguments.insert(arguments.begin(), {"check", "--format", "json"});
    return parseJson(runOgrecook(arguments, folder).out, "output")["diagnostics"].items();
}

std::string codesOfFindings(const std::vector<Value>& findings) {
    std::vector<std::string> codes(findings.size());
    std::ranges::transform(findings, codes.begin(), [](const Value& each) { return each["code"].text(); });
    return join(codes, " ");
}

TEST_CASE("check shows the line, a caret and a suggestion") {
    const testing::TempFolder folder;
    folder.write("a.material", kMaterialWithTypo);
    const auto result = runOgrecook({"check", "a.material"}, folder.path());
    CHECK(result.status == 1);
    CHECK(result.out ==
          "a.material:7:13: error: a pass has no 'lightning'; did you mean 'lighting'? [script/unknown-keyword]\n"
          "    7 |             lightning off\n"
          "      |             ^~~~~~~~~\n"
          "1 file checked: 1 error, 0 warnings\n");
    CHECK(contains(runOgrecook({"check", "--explain", "script/unknown-keyword"}).out, "lighting off"));
}

TEST_CASE("check's exit status follows the findings that are selected") {
    const testing::TempFolder folder;
    folder.write("a.material", "material M { lod_distances 5 }");
    const auto status = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "check");
        return runOgrecook(arguments, folder.path()).status;
    };
    CHECK(status({"."}) == 0);
    CHECK(status({".", "--warnings-as-errors"}) == 1);
    CHECK(status({".", "--warnings-as-errors", "--ignore", "ref,version"}) == 0);
    CHECK(status({".", "--ignore", "verson"}) == 2);
    CHECK(status({"absent.material"}) == 1);
    CHECK(status({}) == 2);
}

TEST_CASE("check reports on its operands, and looks for names around them") {
    const testing::TempFolder folder;
    folder.write("game/fx.particle", "particle_system P { material Near }\nparticle_system Q { material Far }");
    folder.write("game/near.material", "material Near { oops 1 }");
    folder.write("game/old/fx.particle", "particle_system P { }");
    folder.write("library/far.material", "material Far { oops 1 }");
    folder.write("resources.cfg", "[General]\r\nFileSystem=game\r\nFileSystem=gone\r\n");
    CHECK(codesOfFindings(checkFindings({"game/fx.particle"}, folder.path())) == "ref/material");
    CHECK(checkFindings({"game/fx.particle", "-I", "library"}, folder.path()).empty());
    CHECK(codesOfFindings(checkFindings({"far.material", "-I", "library"}, folder.path())) == "script/unknown-keyword");
    CHECK(codesOfFindings(checkFindings({"game", "-I", "library"}, folder.path())) ==
          "script/unknown-keyword script/duplicate-name");
    CHECK(codesOfFindings(checkFindings({"resources.cfg"}, folder.path())) ==
          "ref/missing-location ref/material script/unknown-keyword");
}

TEST_CASE("a baseline hides old findings wherever they move, and no new ones") {
    const testing::TempFolder folder;
    folder.write("media/a.material", kMaterialWithTypo);
    CHECK(runOgrecook({"check", "media", "--write-baseline", "known.json"}, folder.path()).status == 0);
    CHECK(parseJson(folder.read("known.json"), "known.json")["format"].integer() == 1);

    folder.write("media/a.material", fmt::format("\n\n{}", kMaterialWithTypo));
    CHECK(runOgrecook({"check", ".", "--baseline", "../known.json"}, folder / "media").status == 0);
    folder.write("media/a.material",
                 fmt::format("{}material N {{ technique {{ pass {{\nlightning off\n}} }} }}", kMaterialWithTypo));
    const auto findings = checkFindings({"media", "--baseline", "known.json"}, folder.path());
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]["line"].integer() == 12);
}

TEST_CASE("names stay text in every format") {
    const testing::TempFolder folder;
    folder.write("a,b %.material", "material M { \"<x>&\xE9\x1B{0}::%\" 1 }");
    const auto output = [&](const char* format) {
        return runOgrecook({"check", ".", "--format", format}, folder.path()).out;
    };
    CHECK(contains(checkFindings({"."}, folder.path()).at(0)["message"].text(), "<x>&\xEF\xBF\xBD"));
    CHECK_FALSE(contains(output("text"), "\x1B"));
    CHECK(contains(output("junit"), "message=\"a material has no &"));
    CHECK_FALSE(contains(output("junit"), "<x>"));
    CHECK(output("github").starts_with("::error file=a%2Cb %25.material,line=1,col=14,"));

    const Value sarif = parseJson(output("sarif"), "output");
    const Value& result = sarif["runs"].items().at(0)["results"].items().at(0);
    CHECK(sarif["version"].text() == "2.1.0");
    CHECK(contains(result["message"]["text"].text(), "{{0}}"));
    CHECK(result["locations"].items().at(0)["physicalLocation"]["artifactLocation"]["uri"].text() ==
          "a%2Cb%20%25.material");
}

TEST_CASE("--diff previews what --fix writes, and a second run changes nothing") {
    const testing::TempFolder folder;
    const std::string old = "// 1\n// 2\n// 3\n// 4\nSmoke\n{\n    oops 1\n}";
    folder.write("a.particle", old);
    const auto preview = runOgrecook({"check", "a.particle", "--diff"}, folder.path());
    CHECK(preview.status == 1);
    CHECK(preview.out ==
          "--- a.particle\n+++ a.particle\n@@ -2,7 +2,7 @@\n // 2\n // 3\n // 4\n-Smoke\n+particle_system Smoke\n"
          " {\n     oops 1\n }\n\\ No newline at end of file\n");
    CHECK(folder.read("a.particle") == old);

    CHECK(runOgrecook({"check", "a.particle", "--fix"}, folder.path()).status == 1);
    CHECK(contains(folder.read("a.particle"), "particle_system Smoke"));
    CHECK(runOgrecook({"check", "a.particle", "--diff"}, folder.path()).out.empty());
}

struct JudgedError {
    std::string file;
    int64_t line;
    std::string text;
};

std::vector<JudgedError> judgeScripts(const std::string& folder) {
    const std::string output = testing::runProgram({testing::corpusPath("../judge/ogre-judge"), "scripts", folder}).out;
    std::vector<JudgedError> errors;
    for (const std::string_view line : split(output, '\n')) {
        const std::string_view place = line.substr(0, line.find(": error: "));
        if (place == line || contains(line, "rtshader_system")) continue;
        const size_t colon = place.rfind(':');
        errors.push_back({std::string(fileNameOf(place.substr(0, colon))),
                          parseNumber<int64_t>(place.substr(colon + 1)).value_or(0), std::string(line)});
    }
    return errors;
}

TEST_CASE("every line of the corpus that OGRE 14 rejects is reported") {
    SKIP_WITHOUT_CORPUS();
    size_t rejected = 0;
    for (const auto& entry : std::filesystem::directory_iterator(testing::corpusPath())) {
        std::set<std::pair<std::string, int64_t>> reported;  // line 0 stands for any in the file
        std::set<std::string> foreign;
        bool hasDuplicate = false;
        for (const Value& finding : checkFindings({entry.path().string()})) {
            if (finding["severity"].text() != "error") continue;
            const std::string file(fileNameOf(finding["file"].text()));
            reported.insert({{file, finding["line"].integer()}, {file, 0}});
            if (finding["code"].text() == "version/ogre-next") foreign.insert(file);
            hasDuplicate |= finding["code"].text() == "script/duplicate-name";
        }
        for (const JudgedError& error : judgeScripts(entry.path().string())) {
            // At a duplicate the engine drops the rest of a file, and then misses the programs that were in it.
            if (foreign.contains(error.file) || (hasDuplicate && contains(error.text, "non existing object"))) continue;
            INFO(error.text);
            CHECK(reported.contains({error.file, error.line}));
            ++rejected;
        }
    }
    CHECK(rejected > 400);
}

TEST_CASE("the samples of OGRE 0.9.7 are clean for it, and OGRE 14 compiles them once fixed") {
    SKIP_WITHOUT_CORPUS();
    const testing::TempFolder folder;
    const std::string media = testing::corpusPath("ogre-0.9.7-2003-01/Samples/Media");
    CHECK(checkFindings({media, "--ogre", "0.9", "--ignore", "ref"}).empty());

    for (const char* name : {"Example.material", "Ogre.material", "Example.particle", "sample.fontdef", "Ogre.overlay",
                             "gamesetup.overlay"}) {
        folder.write(name, os::readFile(joinPath(media, name)).text());
    }
    const auto left = checkFindings({".", "--fix", "--ignore", "ref"}, folder.path());
    CHECK(left.size() == 6);
    for (const Value& finding : left) CHECK(contains(finding["message"].text(), "has no modern form"));
    for (const JudgedError& error : judgeScripts(folder.path())) CHECK(error.file.ends_with(".overlay"));
    CHECK(runOgrecook({"check", ".", "--diff"}, folder.path()).out.empty());
}

}  // namespace
}  // namespace ogrecook
