// Has the jsonschema program hold what --format json prints to schemas/report.schema.json.

#include "testing/sample_project.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

testing::ProcessResult validateReports(const testing::TempFolder& folder, const std::vector<std::string>& reports) {
    std::vector<std::string> arguments{"jsonschema", testing::sourcePath("schemas/report.schema.json")};
    for (const std::string& report : reports) {
        arguments.insert(arguments.end(), {"-i", folder.write(fmt::format("{}.json", arguments.size()), report)});
    }
    return testing::runProgram(arguments);
}

TEST_CASE("what the commands print as JSON fits the published schema") {
    const testing::TempFolder project;
    project.write("ogrecook.toml", testing::sampleProjectFile("[verify]\nsize = '8x8'\nbackends = 'gl'\n[[golden]]\n"
                                                              "pack = 'packs/rock.pack'\n"));
    testing::addSampleAsset(project, "rock");
    project.write("odd/twice.material", "material M { technique { pass { lightning off } } }\nmaterial M { }\n");
    project.write("odd/short.mesh", Bytes{0, 0x10, '['});

    // The schema lets a member be absent, so each run names one that it must have.
    const std::vector<std::pair<std::vector<std::string>, std::string>> runs{
        {{"build", "--dry-run"}, "jobs"},
        {{"build"}, "removed"},
        {{"build"}, "upToDate"},
        {{"verify"}, "report"},
        {{"verify", "--update"}, "cases"},
        {{"verify"}, "cases"},
        {{"compare", "golden/rock.golden.png", "golden/rock.golden.png"}, "passed"},
        {{"convert", "models/rock.mesh.xml", "odd/short.mesh", "-o", "out/"}, "results"},
        {{"cook", "out/rock.mesh", "-I", "media"}, "results"},
        {{"render", "out/rock.pack", "--size", "8x8"}, "diagnostics"},
        {{"info", "out/rock.mesh"}, "diagnostics"},
        {{"diff", "out/rock.mesh", "models/rock.mesh.xml"}, "diagnostics"},
        {{"check", "odd"}, "diagnostics"},
    };
    std::vector<std::string> reports;
    for (auto [arguments, member] : runs) {
        arguments.emplace_back("--format=json");
        reports.push_back(testing::runOgrecook(arguments, project.path()).out);
        INFO(reports.back());
        CHECK(testing::contains(reports.back(), '"' + member + "\":"));
    }
    const testing::ProcessResult verdict = validateReports(project, reports);
    INFO(verdict.err);
    CHECK(verdict.status == 0);
    CHECK(testing::contains(validateReports(project, {R"({"diagnostics": [{"file": "a"}]})"}).err, "'line'"));
}

}  // namespace
}  // namespace ogrecook
