#include "formats/base/value.h"
#include "testing/sample_models.h"
#include "testing/sample_shapes.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct DiffFolder : testing::TempFolder {
    DiffFolder() { write("a.mesh", testing::meshBytes(testing::globe(6)).bytes()); }

    testing::ProcessResult run(const std::vector<std::string>& arguments) const {
        return testing::runOgrecook(arguments, path());
    }
    void succeed(const std::vector<std::string>& arguments) const {
        const testing::ProcessResult result = run(arguments);
        REQUIRE_MESSAGE(result.status == 0, result.out, result.err);
    }
};

}  // namespace

TEST_CASE_FIXTURE(DiffFolder, "diff sees through versions and order, and tells a change by its exit status") {
    succeed({"convert", "a.mesh", "-o", "old.mesh", "--ogre", "1.0", "--endian", "big", "--optimize", "--edge-lists"});
    succeed({"convert", "a.mesh", "-o", "moved.mesh.xml", "--translate", "0,0.01,0"});
    const testing::ProcessResult same = run({"diff", "a.mesh", "old.mesh"});
    CHECK(same.status == 0);
    CHECK(same.out == "edge lists: only in the second (does not count)\nsame content\n");
    CHECK(run({"diff", "old.mesh", "moved.mesh.xml", "--tolerance", "0.011"}).status == 0);

    const testing::ProcessResult moved = run({"diff", "a.mesh", "moved.mesh.xml", "--format", "json"});
    CHECK(moved.status == 1);
    CHECK(parseJson(moved.out, "output")["differences"].items().at(1)["where"].text() == "submesh of 'South'");
    CHECK(testing::contains(run({"diff", "a.mesh", "absent.mesh"}).err, "absent.mesh"));
    CHECK(run({"diff", "a.mesh"}).status == 2);
}

TEST_CASE_FIXTURE(DiffFolder, "diff names what changed in a pack") {
    const auto cook = [&](const std::string& diffuse, const std::string& pack) {
        write("a.material",
              "material North { technique { pass {\n diffuse " + diffuse + "\n} } }\nmaterial South {}\n");
        succeed({"cook", "a.mesh", "-o", pack});
    };
    cook("1 0 0", "red.pack");
    succeed({"convert", "a.mesh", "--optimize", "--force"});
    cook("1 0 0", "reordered.pack");
    cook("0 0 1", "blue.pack");
    CHECK(read("red.pack") != read("reordered.pack"));
    CHECK(run({"diff", "red.pack", "reordered.pack"}).out == "same content\n");
    CHECK(run({"diff", "red.pack", "blue.pack"}).out == "material 'North': pass 0: diffuse: (1 0 0 1) -> (0 0 1 1)\n");
    CHECK(run({"diff", "red.pack", "a.mesh"}).out == "type: pack -> mesh\n");
}

TEST_CASE_FIXTURE(DiffFolder, "diff serves git as a driver") {
    SKIP_UNLESS(testing::hasProgram("git"), "git is not installed");
    const auto git = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"git", "-c", "diff.ogre.command='" + testing::programPath() + "' diff --git --"});
        const testing::ProcessResult result = testing::runProgram(arguments, path());
        REQUIRE_MESSAGE(result.status == 0, result.err);
        return result.out;
    };
    write(".gitattributes", "*.mesh diff=ogre\n");
    git({"init", "-q"});
    git({"add", "a.mesh"});
    CHECK(testing::contains(git({"diff", "--cached"}), "submesh of 'North': only in the second"));
    succeed({"convert", "a.mesh", "--rename-material", "South=Ice", "--force"});
    CHECK(git({"diff"}) == "ogrecook diff a.mesh\nsubmesh of 'South': material: 'South' -> 'Ice'\n");
}

}  // namespace ogrecook
