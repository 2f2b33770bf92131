#include "project/file/project.h"

#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::project {
namespace {

constexpr std::string_view kSampleProject = R"(ogre = "1.12"
resources = ['media\shared\', "./extra"]

[[cook]]
input = ["scenes/*.scene", "{output}/*.mesh"]
compress = true

[verify]
size = "320x200"
backends = ["gl", "vulkan"]

[[golden]]
pack = "a.pack"
eye = [1, 2.5, -3]
backends = "d3d12"
radius = 1
)";

std::string refusalOf(std::string_view text) {
    const Diagnostic found = testing::thrownBy([&] { parseProject(text); });
    return fmt::format("{} {} {}", found.place.line, found.code, found.hint);
}

TEST_CASE("a project file's keys are the commands' options") {
    const Project project = parseProject(kSampleProject, "out/");
    CHECK(project.header.resources == std::vector<std::string>{"media/shared", "extra"});
    CHECK(project.rules.at(0).paths.inputs.at(1).pattern() == "out/*.mesh");
    const GoldenCase& golden = project.goldens.at(0);
    CHECK(golden.imagePath(runtime::Backend::Vulkan) == "golden/a.golden.png");
    CHECK(golden.shot.width == 320);
    CHECK(golden.shot.eye.value().y == 2.5F);
    CHECK(golden.backends == std::vector{runtime::Backend::Direct3d12});
    CHECK(golden.comparing.tolerance.radius == 1);
}

TEST_CASE("a mistake in a project file gets its line and a suggestion") {
    CHECK(refusalOf("\nresource = []") == "2 project/unknown-key did you mean 'resources'?");
    CHECK(refusalOf("\n\n[[cok]]") == "3 project/unknown-key did you mean 'cook'?");
    CHECK(refusalOf("[[cook]]\ninput = 'a'\ncompres = true") == "3 project/unknown-key did you mean 'compress'?");
    CHECK(refusalOf("[[cook]]\nimput = 'a'") == "2 project/unknown-key did you mean 'input'?");
    CHECK(refusalOf("[verify]\nthreshhold = 3") == "2 project/unknown-key did you mean 'threshold'?");
    CHECK(refusalOf("ogre = 1.10") == "1 project/bad-value put the version in quotes");
    CHECK(refusalOf("version = 2") == "1 project/bad-value install a newer one");
    CHECK(refusalOf("output = '..'").starts_with("0 project/bad-value"));
    CHECK(refusalOf("[[cook]]\ninput = 'a'\noutput = '{base}.pack'").starts_with("3 project/bad-value"));
    CHECK(refusalOf("").starts_with("0 project/missing-key"));
    CHECK(refusalOf("[[convert]]").starts_with("1 project/missing-key"));
    CHECK(refusalOf("[[golden]]\npack = 'a'\nname = '../a'").starts_with("3 project/bad-value"));
    CHECK(refusalOf("[[golden]]\npack = 'a.pack'\n[[golden]]\npack = 'b/A.pack'")
              .starts_with("3 project/duplicate-name"));
    CHECK(refusalOf("\noutput = ").starts_with("2 project/syntax"));
}

TEST_CASE("a damaged project file is refused or read") {
    const auto outcome =
        testing::parseDamaged(asBytes(kSampleProject), [](const Blob& file) { parseProject(file.text()); });
    CHECK(outcome.mutationsRefused > 0);
}

TEST_CASE("globs") {
    CHECK(Glob("models/**/*.{3ds,ms3d}").matches("models/Hero.3DS"));
    CHECK(Glob("models/**/*.{3ds,ms3d}").matches("models/a/b/c.ms3d"));
    CHECK(Glob("models/old/**").matches("models/old/a/b.3ds"));
    CHECK(Glob("a?c*.*.xml").matches("abc.d.mesh.xml"));
    CHECK_FALSE(Glob("models/*.3ds").matches("models/a/b.3ds"));
    CHECK_FALSE(Glob("*.3ds").matches("a.3ds.bak"));
    CHECK_FALSE(Glob("*a*a*a*a*a*a*a*a*a*a*a*a*b").matches(std::string(200, 'a')));
    CHECK(Glob("../art/le{ft,vel}/*").base() == "../art");
    CHECK(testing::thrownBy([] { Glob("*.{3ds").base(); }).fault == Fault::Usage);
}

}  // namespace
}  // namespace ogrecook::project
