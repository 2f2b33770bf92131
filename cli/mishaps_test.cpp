// What the machine does to a run: each mishap ends it with the right status, and leaves the files as they were.

#include <unistd.h>

#include <csignal>

#include "testing/sample_models.h"
#include "testing/sample_project.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct MishapFolder : testing::TempFolder {
    MishapFolder() {
        write("large.mesh", testing::meshBytes(testing::skinnedSheet(100)).bytes());
        write("out/a.obj", "earlier");
        write("out/a.xml", "earlier");
        before = testing::snapshotOf(*this / "out");
    }

    // The program is $0.
    testing::ProcessResult shell(const std::string& script) const {
        return testing::runProgram({"env", "--default-signal", "bash", "-c", script, testing::programPath()}, path());
    }

    bool lostNothing() const { return testing::snapshotOf(*this / "out") == before; }

    std::map<std::string, std::string> before;
};

}  // namespace

TEST_CASE_FIXTURE(MishapFolder, "a disk that fills up is the environment's fault") {
    for (const std::string output : {"out/a.obj", "out/a.xml"}) {
        const testing::ProcessResult result = shell(R"(ulimit -f 64; exec "$0" convert large.mesh -o )" + output);
        CHECK(result.status == 3);
        CHECK(testing::contains(result.err, output + ": error: cannot write the file"));
        CHECK(lostNothing());
    }
}

TEST_CASE_FIXTURE(MishapFolder, "a read-only folder is the environment's fault") {
    const std::string withoutPrivilege = geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
    SKIP_UNLESS(shell(withoutPrivilege + "true").status == 0, "root cannot give up its right to write anywhere");
    REQUIRE(shell("chmod a-w out").status == 0);
    const testing::ProcessResult result = shell(withoutPrivilege + R"("$0" convert large.mesh -o out/a.obj)");
    shell("chmod u+w out");
    CHECK(result.status == 3);
    CHECK(testing::contains(result.err, "out/a.obj: error: cannot write the file: Permission denied"));
    CHECK(lostNothing());
}

TEST_CASE_FIXTURE(MishapFolder, "Ctrl-C and termination leave no half-written file") {
    for (const int signal : {SIGINT, SIGTERM}) {
        // The job stops at the pipe that stands for its second output, with the first one written but not yet named.
        const testing::ProcessResult result = shell(fmt::format(R"(mkfifo out/a.mtl
            (until ls -A out | grep -q tmp || ! kill -0 $$; do sleep 0.01; done; kill -{} $$) &
            exec "$0" convert large.mesh -o out/a.obj)",
                                                                signal));
        shell("rm out/a.mtl");
        CHECK(result.status == 128 + signal);
        CHECK(lostNothing());
    }
}

TEST_CASE_FIXTURE(MishapFolder, "an input that shrinks while it is read is the environment's fault") {
    for (const std::string output : {"pipe.xml", "pipe.mesh"}) {
        // The job waits at the full pipe while its input is emptied.
        const testing::ProcessResult result = shell(fmt::format(R"(mkfifo {0}; cp large.mesh shrinks.mesh
            (: > shrinks.mesh; cat > /dev/null) < {0} &
            exec "$0" convert shrinks.mesh -o {0} -j 1)",
                                                                output));
        CHECK(result.status == 3);
        CHECK_MESSAGE(testing::contains(result.err, "[file/changed]"), result.err);
    }
}

TEST_CASE_FIXTURE(MishapFolder, "a closed standard output ends the program as it ends others") {
    // The pipe's only reader is closed before the program starts.
    const std::string run = R"(mkfifo $$; exec 3<>$$ 4>$$ 3<&-; exec "$0" info large.mesh >&4)";
    const testing::ProcessResult quiet = shell(run);
    CHECK(quiet.status == 128 + SIGPIPE);
    CHECK(quiet.err.empty());
    const testing::ProcessResult told = shell("trap '' PIPE; " + run);
    CHECK(told.status == 3);
    CHECK(testing::contains(told.err, "cannot write to standard output"));
}

TEST_CASE_FIXTURE(MishapFolder, "a locale with a decimal comma and a dotless i changes no byte") {
    REQUIRE(shell("localedef -i tr_TR -f ISO-8859-9 ./tr_TR").status == 0);
    const std::string turkish = "export LOCPATH=$PWD LC_ALL=tr_TR; ";
    REQUIRE(shell(turkish + "env printf %.1f 1").out == "1,0");
    write("I.MATERIAL", "material I { technique { pass { ambient 0.5 0.25 1\nlighting OFF } } }");
    const std::string run = R"(mkdir $LC_ALL.out; cd $LC_ALL.out; "$0" convert ../large.mesh -o I.OBJ &&
        "$0" convert I.OBJ -o I.mesh.xml && "$0" cook I.mesh.xml -o I.pack && "$0" render I.pack -o I.png &&
        "$0" info I.pack && "$0" check ../I.MATERIAL --format json)";
    const testing::ProcessResult plain = shell("export LC_ALL=C; " + run);
    const testing::ProcessResult other = shell(turkish + run);
    CHECK(has("C.out/I.png"));
    CHECK(other.out == plain.out);
    CHECK(testing::snapshotOf(*this / "tr_TR.out") == testing::snapshotOf(*this / "C.out"));
}

}  // namespace ogrecook
