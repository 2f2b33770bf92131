#include "formats/base/value.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"
#include "testing/sample_project.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using testing::contains;

struct GoldenProject : testing::TempFolder {
    explicit GoldenProject(std::string_view tables) {
        write("ogrecook.toml", testing::sampleProjectFile("[verify]\nsize = '64x48'\n" + std::string(tables)));
        testing::addSampleAsset(*this, "rock");
        REQUIRE(run({"build"}).status == 0);
    }

    testing::ProcessResult run(const std::vector<std::string>& arguments) const {
        return testing::runOgrecook(arguments, path());
    }

    Image image(std::string_view name) const { return decodeImage(asBytes(read(name)), name); }
};

TEST_CASE("verify fails without a golden image, records one for all backends, and sees a change") {
    const GoldenProject project("[[golden]]\npack = 'packs/rock.pack'\n");
    const testing::ProcessResult absent = project.run({"verify", "--backend", "gl"});
    CHECK(absent.status == 1);
    CHECK(contains(absent.err, "verify/no-golden"));
    CHECK(project.run({"verify", "--update"}).out.starts_with("2 passed, 1 recorded;"));
    CHECK(project.image("golden/rock.golden.png").at(32, 24)[0] == 200);

    // Within the tolerance, so there is nothing to record.
    project.write("media/rock.tga", testing::greyTexture(202));
    project.run({"build"});
    CHECK(project.run({"verify", "--update", "--backend", "gl"}).out.starts_with("1 passed;"));

    project.write("media/rock.tga", testing::greyTexture(203));
    const testing::ProcessResult changed = project.run({"build", "--verify"});
    CHECK(changed.status == 1);
    CHECK(changed.out.ends_with("3 failed; the report is build/report/index.html\n"));
    CHECK(contains(project.read("build/report/junit.xml"), R"(tests="3" failures="3")"));
    CHECK(contains(project.read("build/report/index.html"), R"(<img class="difference")"));
}

TEST_CASE("reports name both drivers, put failures first, and keep names as text") {
    const GoldenProject project(
        "backends = 'gl'\n[[golden]]\npack = 'packs/rock.pack'\n"
        "[[golden]]\nname = 'z<b>&'\npack = 'packs/rock.pack'\n");
    project.run({"verify", "--update"});
    project.write("golden/z<b>&.golden.png",
                  encodePng(Image(64, 48), PngEffort::Fast, {{"ogrecook drawn by", "Other GPU 1.0"}}));
    CHECK(contains(project.run({"verify", "--report", "out"}).err, "recorded by Other GPU 1.0, but drawn by gl on "));
    for (const char* name : {"out/index.html", "out/junit.xml"}) {
        const std::string report = project.read(name);
        CHECK(contains(report, "Other GPU 1.0"));
        CHECK(contains(report, "z&lt;b&gt;&amp;"));
        CHECK_FALSE(contains(report, "<b>"));
    }
    const std::string page = project.read("out/index.html");
    CHECK(page.find("z&lt;b") < page.find(">rock<"));

    project.write("golden/rock.golden.png", encodePng(Image(1, 1), PngEffort::Fast, {{"ogrecook golden format", "2"}}));
    CHECK(contains(project.run({"verify", "--update", "--case", "r*"}).err, "verify/newer-format"));
}

TEST_CASE("a backend that is absent fails, unless its skip is declared") {
    const auto withoutVulkan = [](std::string_view keys) {
        const GoldenProject project(std::string(keys) + "\n[[golden]]\npack = 'packs/rock.pack'\n");
        return testing::runProgram({"env", "VK_ICD_FILENAMES=absent.json", "VK_DRIVER_FILES=absent.json",
                                    testing::programPath(), "verify", "--backend", "vulkan"},
                                   project.path());
    };
    CHECK(withoutVulkan("").status == 3);
    for (const char* keys : {"optional-backends = 'vulkan'", "backends = 'gl'", "skip = 'not drawn yet'"}) {
        const testing::ProcessResult result = withoutVulkan(keys);
        CHECK(result.status == 0);
        CHECK(result.out.starts_with("1 skipped;"));
    }
}

TEST_CASE("shards share the cases out, each once") {
    std::string tables = "skip = 'only counted'\n";
    for (const char name : std::string_view("abcde")) tables += fmt::format("[[golden]]\npack = '{}'\n", name);
    const GoldenProject project(tables);
    std::string names;
    for (const char* shard : {"1/2", "2/2"}) {
        const Value report =
            parseJson(project.run({"verify", "--backend=gl", "--shard", shard, "--format=json"}).out, "report");
        for (const Value& each : report["cases"].items()) names += each["name"].text();
        names += ' ';
    }
    CHECK(names == "ace bd ");
    CHECK(project.run({"verify", "--shard", "0/2"}).status == 2);
    CHECK(project.run({"verify", "--case", "x"}).status == 1);
}

TEST_CASE("compare gives its verdict as the exit status, with figures and a difference image") {
    const testing::TempFolder folder;
    Image image(8, 8);
    folder.write("a.png", encodePng(image));
    image.at(3, 5)[1] = 40;
    folder.write("b.png", encodePng(image));
    folder.write("small.tga", testing::greyTexture(0));
    const auto compare = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"compare", "a.png"});
        return testing::runOgrecook(arguments, folder.path());
    };
    CHECK(compare({"a.png"}).out == "passed: identical\n");
    CHECK(compare({"b.png", "--threshold", "40"}).status == 0);
    const testing::ProcessResult result = compare({"b.png", "-o", "diff.png", "--format", "json"});
    CHECK(result.status == 1);
    CHECK(parseJson(result.out, "result")["differingPixels"].integer() == 1);
    CHECK(decodeImage(asBytes(folder.read("diff.png")), "diff.png").at(3, 5)[1] == 0);
    CHECK(contains(compare({"small.tga"}).err, "the picture is 1x1, and 8x8 was expected"));
    CHECK(compare({"b.png", "-o", "b.png"}).status == 2);
}

}  // namespace
}  // namespace ogrecook
