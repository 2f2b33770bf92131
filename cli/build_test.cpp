#include <filesystem>
#include <future>

#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/value.h"
#include "testing/sample_project.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using testing::contains;

struct SampleProject : testing::TempFolder {
    explicit SampleProject(std::string_view cookKeys = {}) {
        write("ogrecook.toml", testing::sampleProjectFile(cookKeys));
        testing::addSampleAsset(*this, "rock");
        testing::addSampleAsset(*this, "tree");
    }

    testing::ProcessResult build(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"build", "--explain"});
        return testing::runOgrecook(options, path());
    }

    void addPan() const {
        std::filesystem::copy(testing::sourcePath("testdata/showcase/models/pan.3ds"), *this / "models");
    }

    void remove(std::string_view name) const { std::filesystem::remove_all(*this / name); }
};

TEST_CASE("build redoes only the jobs that a change reaches, and says why") {
    const SampleProject project;
    CHECK(project.build().out.ends_with("4 built\n"));
    CHECK(project.build().out == "4 up to date\n");

    project.write("media/rock.tga", testing::greyTexture(200));
    project.write("media/other.material", testing::texturedMaterial("other", "other.tga"));
    CHECK(project.build().out == "4 up to date\n");

    project.write("media/rock.tga", testing::greyTexture(9));
    const std::string reason = "cook build/meshes/models/rock.mesh: media/rock.tga changed\n";
    CHECK(project.build({"--dry-run"}).out == reason + "3 up to date, 1 to build\n");
    CHECK(project.build().out == reason + "1 built, 3 up to date\n");

    project.write("overrides/tree.tga", testing::greyTexture(1));
    CHECK(contains(project.build().out, "tree.mesh: the search for 'tree.tga' has another result\n1 built"));

    // The mesh comes out as before, so its pack stays.
    project.write("models/rock.mesh.xml", testing::squareMeshXml("rock") + "\n");
    CHECK(project.build().out.ends_with("1 built, 3 up to date\n"));

    project.write("build/packs/rock.pack", "scribbled");
    CHECK(contains(project.build().out, "its output build/packs/rock.pack changed"));

    project.write("ogrecook.toml", testing::sampleProjectFile("compress = true"));
    const Value report = parseJson(project.build({"--format", "json"}).out, "report");
    CHECK(report["upToDate"].integer() == 2);
    CHECK(report["jobs"].items().at(1)["reason"].text() == "its options changed");
}

TEST_CASE("build replays warnings, with paths as the user gave them") {
    const SampleProject project("allow-missing = true");
    project.remove("media/rock.tga");
    const testing::ProcessResult first = testing::runOgrecook({"build", project.path()});
    const testing::ProcessResult second = testing::runOgrecook({"build", project.path()});
    CHECK(first.err.starts_with(project / "media/rock.material:"));
    CHECK(second.err == first.err);
    CHECK(second.out == "4 up to date\n");
}

TEST_CASE("build stops at a failure unless told to keep going, and keeps earlier outputs") {
    const SampleProject project;
    project.build();
    const std::string mesh = project.read("build/meshes/models/rock.mesh");
    project.write("models/rock.mesh.xml", "<mesh>");
    project.write("media/tree.tga", testing::greyTexture(5));
    CHECK(project.build().status == 1);
    CHECK(project.read("build/meshes/models/rock.mesh") == mesh);
    const testing::ProcessResult result = project.build({"--keep-going"});
    CHECK(result.status == 1);
    CHECK(result.out.ends_with("1 built, 2 up to date, 1 failed\n"));
    CHECK(project.has("build/packs/rock.pack"));
}

TEST_CASE("errors of the check table stop a build before it cooks") {
    const SampleProject project("[check]");
    project.write("media/bad.material", "material bad\n{\nlightning off\n}\n");
    CHECK(contains(project.build().err, "media/bad.material:3"));
    CHECK_FALSE(project.has("build/packs/rock.pack"));
    project.remove("media/bad.material");
    CHECK(project.build().status == 0);
    CHECK(project.build().out == "5 up to date\n");
}

TEST_CASE("build removes and replaces only files that it wrote") {
    const SampleProject project;
    project.write("build/packs/tree.pack", "mine");
    CHECK(contains(project.build({"--keep-going"}).err, "output/exists"));
    CHECK(project.read("build/packs/tree.pack") == "mine");
    CHECK(project.build({"--force"}).status == 0);

    project.write("build/packs/notes.txt", "mine");
    project.write("build/packs/rock.pack", "edited");
    project.remove("models");
    project.remove("build/.ogrecook/state");
    CHECK(contains(project.build().out, "3 old outputs removed"));
    CHECK(testing::snapshotOf(project / "build") ==
          std::map<std::string, std::string>{{"packs/notes.txt", "mine"}, {"packs/rock.pack", "edited"}});
    CHECK_FALSE(project.has("build/meshes"));
}

TEST_CASE("a material that a person took over survives builds and the cache") {
    const SampleProject project("allow-missing = true");
    project.addPan();
    project.build({"--cache", "cache"});
    const std::string script = "build/meshes/models/pan.material";
    const std::string original = project.read(script);
    project.write(script, original + "// mine\n");
    CHECK(contains(project.build({"--cache", "cache"}).err, "output/kept"));
    project.build({"--cache", "cache", "--force"});
    CHECK(project.read(script) == original + "// mine\n");
    project.remove(script);
    project.build();
    CHECK(project.read(script) == original);
}

TEST_CASE("two rules that write one path are an error, and so is one that leaves the output folder") {
    CHECK(contains(
        SampleProject("[[cook]]\ninput = 'models/rock.mesh.xml'\noutput = 'packs/'").build().err,
        "ogrecook.toml:8:1: error: cook build/meshes/models/rock.mesh and cook models/rock.mesh.xml both write"));
    CHECK(contains(SampleProject("[[convert]]\ninput = 'models/*.xml'\noutput = '../x/'").build().err,
                   "build/outside-output"));

    // Only running the jobs shows that both write pan.material.
    const SampleProject project("[[convert]]\ninput = 'models/pan.3ds'\noutput = 'meshes/models/pan.mesh.xml'");
    project.addPan();
    CHECK(contains(project.build().err, "both write build/meshes/models/pan.material"));
}

TEST_CASE("conversions may share a texture, but not disagree on it") {
    const SampleProject project("allow-missing = true");
    const std::string models = testing::sourcePath("testdata/showcase/models/");
    for (const char* name : {"a", "b"}) {
        project.write(fmt::format("{0}/{0}.3ds", name), os::readFile(models + "pool.3ds").bytes());
        project.write(fmt::format("{}/stone.png", name), os::readFile(models + "stone.png").bytes());
    }
    project.write("ogrecook.toml", "[[convert]]\ninput = '*/*.3ds'\noutput = '/'");
    CHECK(project.build().out.ends_with("2 built\n"));
    project.write("b/stone.png", os::readFile(models + "wood.png").bytes());
    CHECK(contains(project.build().err, "both write build/stone.png"));
    project.remove("b");
    CHECK(project.build().status == 0);
    CHECK(project.read("build/stone.png") == project.read("a/stone.png"));
}

TEST_CASE("a glob reaches into archives, and one that matches nothing is a warning") {
    const SampleProject project;
    testing::runProgram({"cmake", "-E", "tar", "cf", "base.pk3", "--format=zip", "models", "media"}, project.path());
    project.remove("models");
    project.remove("media");
    project.write("ogrecook.toml", "resources = 'base.pk3'\n[[cook]]\ninput = ['models/*.xml', '*.bsp']");
    CHECK(contains(project.build().err, "no file matches '*.bsp'"));
    CHECK(project.has("build/models/tree.pack"));
    CHECK(project.build().out == "2 up to date\n");
}

TEST_CASE("a second checkout is served from the cache, and a damaged entry is rebuilt") {
    const testing::TempFolder cache;
    const SampleProject first;
    first.build({"--cache", cache.path()});
    const auto buildAnother = [&] {
        const SampleProject other;
        std::string out = other.build({"--cache", cache.path()}).out;
        CHECK(testing::snapshotOf(other / "build") == testing::snapshotOf(first / "build"));
        return out;
    };
    CHECK(buildAnother().ends_with("\n4 from the cache\n"));
    for (const char* part : {"v1/files", "v1/jobs"}) {
        const std::string name = joinPath(part, listFiles(cache / part).front());
        cache.write(name, cache.read(name).replace(20, 1, "\xFE"));
        CHECK(buildAnother().ends_with("1 built, 3 from the cache\n"));
        CHECK(buildAnother().ends_with("\n4 from the cache\n"));
    }

    const SampleProject shadowed;
    shadowed.write("overrides/rock.tga", testing::greyTexture(1));
    CHECK(shadowed.build({"--cache", cache.path()}).out.ends_with("1 built, 3 from the cache\n"));
}

TEST_CASE("builds that run at once do the work once") {
    const SampleProject project;
    auto other = std::async(std::launch::async, [&] { return project.build().out; });
    const std::string outs = project.build().out + other.get();
    CHECK(contains(outs, "4 built\n"));
    CHECK(contains(outs, "4 up to date\n"));
}

TEST_CASE("build --watch builds again when a source appears") {
    const SampleProject project;
    const std::string script =
        R"(timeout 120 "$0" build --watch > log & )"
        R"(await() { until grep -qs "$1" log; do kill -0 $! || exit 1; sleep 0.05; done; }; )"
        R"(await watching; cp models/rock.mesh.xml models/new.mesh.xml; await '2 built'; kill $!)";
    CHECK(testing::runProgram({"sh", "-c", script, testing::programPath()}, project.path()).status == 0);
    CHECK(project.has("build/packs/new.pack"));
}

TEST_CASE("init writes a project that builds, and never replaces one unasked") {
    const SampleProject project;
    CHECK(testing::runOgrecook({"init"}, project.path()).status == 1);
    testing::runOgrecook({"convert", "models/tree.mesh.xml"}, project.path());
    CHECK(testing::runOgrecook({"init", project.path(), "--force"}).status == 0);
    CHECK(project.build().out.ends_with("4 built\n"));
    CHECK(project.has("build/packs/models/rock.mesh.pack"));
    CHECK(contains(project.read("ogrecook.toml"), "pack = \"packs/models/tree.mesh.pack\""));
}

TEST_CASE("init tells Milkshape's text files from others") {
    const testing::TempFolder folder;
    folder.write("readme.txt", "Tanks and such");
    folder.write(
        "tank.txt",
        "// MilkShape 3D ASCII\nFrames: 1\nFrame: 1\nMeshes: 1\n\"hull\" 0 -1\n3\n0 0 0 0 0 0 -1\n0 1 0 0 0 0 -1\n"
        "0 0 1 0 0 0 -1\n1\n0 0 1\n1\n0 0 1 2 0 0 0 1\nMaterials: 0\nBones: 0\n");
    REQUIRE(testing::runOgrecook({"init"}, folder.path()).status == 0);
    CHECK(testing::runOgrecook({"build"}, folder.path()).status == 0);
    CHECK(folder.has("build/packs/tank.mesh.pack"));
}

TEST_CASE("init accepts an old project's errors on request, and a new one then fails") {
    const testing::TempFolder folder;
    const auto run = [&](std::vector<std::string> words) {
        return testing::runOgrecook(std::move(words), folder.path());
    };
    const std::string old = "material Old\n{\ntechnique\n{\npass\n{\ntexture_unit\n{\ntexture gone.png\n}\n}\n}\n}\n";
    folder.write("old.material", old);
    folder.write("terrain.cfg", "Heightmap.image=gone.png\n");
    folder.write("cube.scene",
                 R"(<scene><nodes><node><entity meshFile="Prefab_Cube" material="Old"/></node></nodes></scene>)");
    CHECK(contains(run({"init", "--ogre", "1.12"}).out, "check . --ogre 1.12 --fix"));
    CHECK(contains(run({"build"}).out, "init --accept"));

    CHECK(contains(run({"init", "--accept"}).out, "accepted 1 finding"));
    CHECK(contains(folder.read("ogrecook.toml"), "ogre = \"1.12\""));
    CHECK(run({"build"}).status == 0);
    CHECK(run({"verify", "--update"}).status == 0);
    folder.write("new.material", "material New\n{\nlightning off\n}\n");
    CHECK(run({"build"}).status == 1);

    const std::string edited = folder.read("ogrecook.toml") + "# mine\n";
    folder.write("ogrecook.toml", edited);
    CHECK(run({"init", "--accept"}).status == 1);
    CHECK(folder.read("ogrecook.toml") == edited);
}

TEST_CASE("the project file's schema is current") {
    INFO("run: ogrecook init --schema > schemas/ogrecook.schema.json");
    const Blob kept = os::readFile(testing::sourcePath("schemas/ogrecook.schema.json"));
    CHECK((testing::runOgrecook({"init", "--schema"}).out == kept.text()));
}

TEST_CASE("a depfile lists what was read and searched, in Make's spelling") {
    const SampleProject project;
    std::filesystem::rename(project / "media", project / "my $#media");
    const auto cook = [&](std::string_view output) {
        testing::runOgrecook(
            {"cook", "models/rock.mesh.xml", "-Imy $#media", "-o", std::string(output), "--depfile", "out/a.d"},
            project.path());
        const std::string rules = project.read("out/a.d");
        return rules.substr(0, rules.find("\nmodels"));
    };
    CHECK(cook("out/a.pack") ==
          "out/a.pack: \\\n  models \\\n  models/rock.mesh.xml \\\n  my\\ $$\\#media \\\n  my\\ "
          "$$\\#media/rock.material \\\n"
          "  my\\ $$\\#media/rock.tga \\\n  my\\ $$\\#media/tree.material");
    CHECK_FALSE(contains(cook("models/a.pack"), "  models \\"));
    project.write("my $#media/a;echo.material", "");
    CHECK_FALSE(contains(cook("out/a.pack"), ";"));
}

TEST_CASE("the man page and the completions know every option") {
    CHECK(contains(testing::runOgrecook({"manual"}).out, "keep\\-going"));
    for (const char* shell : {"zsh", "fish"})
        CHECK(contains(testing::runOgrecook({"completions", shell}).out, "keep-going"));
    const std::string script =
        R"(source <("$0" completions bash); COMP_WORDS=(ogrecook verify); COMP_CWORD=3; )"
        R"(_ogrecook ogrecook v --backend; echo $COMPREPLY; _ogrecook ogrecook --sh x; echo $COMPREPLY)";
    CHECK(testing::runProgram({"bash", "-c", script, testing::programPath()}).out == "vulkan\n--shard\n");
}

}  // namespace
}  // namespace ogrecook
