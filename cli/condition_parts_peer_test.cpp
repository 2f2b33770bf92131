// Has real OGRE judge merging, stripping and renaming, on other people's meshes and skeletons.

#include <algorithm>

#include "cli/condition_fixture.h"

namespace ogrecook {
namespace {

using DigestParts = std::vector<std::string>;

// The lines of a digest that start with a word, each with the lines of levels or keys that follow it.
DigestParts partsOfDigest(const std::string& digest, std::string_view word) {
    DigestParts parts;
    bool inside = false;
    for (const std::string_view line : split(digest, '\n')) {
        const bool continues = line.starts_with("  ") || line.starts_with("key ");
        inside = continues ? inside : line.starts_with(word);
        if (inside && !continues) parts.emplace_back();
        if (inside) parts.back().append(line).push_back('\n');
    }
    return parts;
}

DigestParts followedBy(DigestParts parts, const DigestParts& more) {
    parts.insert(parts.end(), more.begin(), more.end());
    return parts;
}

// The first line of each alone.
DigestParts editedHeads(DigestParts parts, const std::function<std::string(const std::string&)>& edit) {
    for (std::string& part : parts) {
        const size_t end = part.find('\n');
        part = edit(part.substr(0, end)) + '\n';
    }
    return parts;
}

struct JudgedParts : ConditionFolder {
    std::string digestAfter(const std::string& type, const std::string& words, const std::string& name = "out") const {
        ours(fmt::format("convert {} -o {}.{}", words, name, type));
        return judge(fmt::format("{0} {1}.{0}", type, name));
    }
};

}  // namespace

TEST_CASE_FIXTURE(JudgedParts, "OGRE finds in a renamed or stripped mesh just what was to remain") {
    SKIP_WITHOUT_CORPUS();
    size_t withSeveralSubMeshes = 0;
    for (const std::string& file : testing::corpusFiles({".mesh"})) {
        CAPTURE(file);
        take(file, "in.mesh");
        const std::string before = digestAfter("mesh", "in.mesh --strip names", "plain");
        const DigestParts subMeshes = partsOfDigest(before, "submesh ");

        const std::string after = digestAfter("mesh",
                                              "in.mesh --rename-material New --skeleton-link new.skeleton "
                                              "--strip lods,edge-lists,poses,animations,extremes,names");
        CHECK(partsOfDigest(after, "submesh ") == editedHeads(subMeshes, [](const std::string& head) {
                  return head.substr(0, head.find("material=")) + "material=New";
              }));
        if (!before.starts_with("skeleton \n")) CHECK(after.starts_with("skeleton new.skeleton\n"));
        for (const char* gone : {"lod ", "name ", "pose ", "animation "}) CHECK(partsOfDigest(after, gone).empty());

        if (subMeshes.size() < 2) continue;
        ++withSeveralSubMeshes;
        CHECK(partsOfDigest(digestAfter("mesh", "plain.mesh --strip-submesh 0"), "submesh ") ==
              DigestParts(subMeshes.begin() + 1, subMeshes.end()));
    }
    CHECK(withSeveralSubMeshes > 30);
}

TEST_CASE_FIXTURE(JudgedParts, "OGRE finds in a merged mesh the triangles of both") {
    SKIP_WITHOUT_CORPUS();
    DigestParts earlier;
    for (const std::string& file : testing::corpusFiles({".mesh"})) {
        CAPTURE(file);
        take(file, "in.mesh");
        const DigestParts own = partsOfDigest(digestAfter("mesh", "in.mesh --strip skeleton,lods", "own"), "submesh ");
        if (!earlier.empty()) {
            CHECK(partsOfDigest(digestAfter("mesh", "earlier.mesh --merge own.mesh"), "submesh ") ==
                  followedBy(earlier, own));
        }
        write("earlier.mesh", read("own.mesh"));
        earlier = own;
    }
}

TEST_CASE_FIXTURE(JudgedParts, "OGRE poses the parts of a skinned mesh, split and merged again, as the whole") {
    SKIP_WITHOUT_CORPUS();
    takeSamples({"ninja.mesh", "ninja.skeleton"});
    ours("convert ninja.mesh --strip-submesh 1 -o body.mesh");
    ours("convert ninja.mesh --strip-submesh 0 -o sword.mesh");
    ours("convert body.mesh --merge sword.mesh -o both.mesh");
    const std::vector<Vec3> whole = judgedPose("ninja.mesh Kick 0.4");
    CHECK(judgedPose("body.mesh Kick 0.4").size() < whole.size());
    CHECK(judgedPose("both.mesh Kick 0.4") == whole);
}

TEST_CASE_FIXTURE(JudgedParts, "OGRE's converter finds no trace of stripped vertex attributes") {
    write("in.mesh", testing::meshBytes(testing::skinnedSheet(2)).bytes());
    ours("convert in.mesh --tangents -o full.mesh");
    const std::pair<std::string, std::string> kTraces[] = {{"normals", "<normal "},
                                                           {"tangents", "<tangent "},
                                                           {"uvs", "<texcoord "},
                                                           {"skeleton", "<vertexboneassignment "}};
    for (const auto& [part, unused] : kTraces) {
        ours("convert full.mesh -o out.mesh --strip " + part);
        run("OgreXMLConverter", "-q out.mesh out.xml");
        for (const auto& [other, trace] : kTraces) {
            const bool shouldStay = other != part;
            CHECK(testing::contains(read("out.xml"), trace) == shouldStay);
        }
    }
}

TEST_CASE_FIXTURE(JudgedParts, "OGRE finds a skeleton's clips whole after they are stripped, renamed and merged") {
    SKIP_WITHOUT_CORPUS();
    size_t withClips = 0;
    for (const std::string& file : testing::corpusFiles({".skeleton"})) {
        CAPTURE(file);
        take(file, "in.skeleton");
        const std::string before = digestAfter("skeleton", "in.skeleton");
        DigestParts clips = partsOfDigest(before, "animation ");
        if (clips.empty()) continue;
        ++withClips;
        const std::string head = clips.front().substr(0, clips.front().find('\n'));
        const std::string name = head.substr(head.find("| ") + 2);
        const auto convert = [&](std::string option, std::string value, std::string output) {
            REQUIRE(
                testing::runOgrecook(
                    {"convert", "in.skeleton", std::move(option), std::move(value), "-o", std::move(output)}, path())
                    .status == 0);
        };

        convert("--strip-animation", name, "rest.skeleton");
        CHECK(partsOfDigest(judge("skeleton rest.skeleton"), "animation ") ==
              DigestParts(clips.begin() + 1, clips.end()));
        CHECK(digestAfter("skeleton", "rest.skeleton --merge in.skeleton") == before);

        // OGRE lists clips by name.
        convert("--rename-animation", name + "=!first", "renamed.skeleton");
        clips.front().replace(head.size() - name.size(), name.size(), "!first");
        CHECK(partsOfDigest(judge("skeleton renamed.skeleton"), "animation ") == clips);
    }
    CHECK(withClips > 30);
}

}  // namespace ogrecook
