// Other people's files, which are mostly small, each in a call of its own and all in one.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bench/harness.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::bench {
namespace {

struct RealJob {
    std::string name;
    std::string folder;  // of the corpus
    std::vector<std::string> extensions;
    Arguments options;
    Arguments peer;  // followed by the input and the output
    std::string peerOutput;
    // The peer fails or hangs on these.
    std::vector<std::string> leftOut;
};

void raceOnRealFiles(Track& track, const RealJob& job) {
    const std::string folder = testing::corpusPath(job.folder);
    std::set<std::string> outputs;
    Commands each;
    Commands peer;
    Arguments all{"convert", "-o", "out/"};
    all.insert(all.end(), job.options.begin(), job.options.end());
    const Arguments start = all;
    for (const std::string& file : listFiles(folder)) {
        const bool wanted = std::ranges::count(job.extensions, extensionOf(file)) > 0;
        if (!wanted || std::ranges::count(job.leftOut, fileNameOf(file)) > 0) continue;
        // Two of one name would have one output.
        if (!outputs.insert(extensionOf(file) == ".skeleton" ? file : std::string(stemOf(file))).second) continue;
        const std::string input = joinPath(folder, file);
        each.push_back(ours(start));
        each.back().push_back(input);
        all.push_back(input);
        peer.push_back(job.peer);
        peer.back().insert(peer.back().end(), {input, job.peerOutput});
    }
    const std::string name = fmt::format("{} real {}", each.size(), job.name);
    track.race({name + ", a call each", each, job.peer.front(), peer, 2, {"out", job.peerOutput}});
    track.race({name + ", one call", {ours(all)}, job.peer.front(), peer, 2, {"out", job.peerOutput}});
}

// Copies of OGRE's sample scripts, each with names of its own. Without their textures and programs, there is a finding
// every few lines.
void raceOnRealScripts(Track& track) {
    constexpr int kCopies = 60;
    const std::string name = fmt::format("check {} copies of OGRE's sample scripts", kCopies);
    if (!track.wants(name)) return;
    const std::string media = testing::corpusPath("ogre/Samples/Media");
    for (const std::string& file : listFiles(media)) {
        if (extensionOf(file) != ".material" && extensionOf(file) != ".particle") continue;
        const Blob script = os::readFile(joinPath(media, file));
        for (int copy = 0; copy < kCopies; ++copy) {
            std::string text;
            for (const std::string_view line : split(script.text(), '\n')) {
                const std::vector<std::string_view> words = splitWords(line);
                const bool defines =
                    words.size() > 1 && !isSpace(line[0]) &&
                    (words[0] == "material" || words[0] == "particle_system" || words[0].ends_with("_program"));
                const size_t at = defines ? words[1].data() - line.data() + words[1].starts_with('"') : 0;
                text += fmt::format("{}{}{}\n", line.substr(0, at), defines ? fmt::format("{}/", copy) : "",
                                    line.substr(at));
            }
            track.folder().write(fmt::format("scripts/{}/{}{}", folderOf(file),
                                             copy == 0 ? "" : fmt::format("{}-", copy), fileNameOf(file)),
                                 text);
        }
    }
    track.race({.name = name,
                .ours = {ours({"check", "scripts"})},
                .peerName = "OGRE 14 script compiler",
                .peer = {{testing::corpusPath("../judge/ogre-judge"), "scripts", "scripts"}},
                .target = 4,
                .mayFail = true});
}

const Suite kRealSuite("real", [](Track& track) {
    if (testing::corpusPath().empty()) return track.remark("real", "needs OGRECOOK_CORPUS");
    raceOnRealScripts(track);
    const std::string models = "ogre/Samples/Media/models";
    raceOnRealFiles(track, {"meshes and skeletons to XML",
                            models,
                            {".mesh", ".skeleton"},
                            {},
                            {"OgreXMLConverter", "-q"},
                            "peer.xml",
                            {"TestLevel_b0.mesh"}});
    raceOnRealFiles(track, {"meshes, 4 LOD levels",
                            models,
                            {".mesh"},
                            {"--lod-reduction", "0.2,0.4,0.6,0.8"},
                            {"OgreMeshUpgrader", "-e", "-l", "4", "-d", "100", "-p", "20"},
                            "peer.mesh",
                            {"TestLevel_b0.mesh", "ogrehead.mesh"}});
    raceOnRealFiles(track,
                    {"3DS and Milkshape files", "assimp", {".3ds", ".ms3d"}, {}, {"assimp", "export"}, "peer.assbin"});
    raceOnRealFiles(track, {"glTF, FBX, Collada, OBJ and X files",
                            "assimp",
                            {".gltf", ".glb", ".fbx", ".dae", ".obj", ".x"},
                            {},
                            {"assimp", "export"},
                            "peer.assbin",
                            {"library_animation_clips.dae"}});
});

}  // namespace
}  // namespace ogrecook::bench
