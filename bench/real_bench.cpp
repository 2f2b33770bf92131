// Other people's files, which are mostly small, each in a call of its own and all in one.

#include <algorithm>
#include <set>

#include "bench/harness.h"
#include "formats/base/paths.h"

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

const Suite kRealSuite("real", [](Track& track) {
    if (testing::corpusPath().empty()) return track.remark("real", "needs OGRECOOK_CORPUS");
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
