// Meshes and skeletons to and from XML, against OGRE's own tools.

#include "bench/harness.h"
#include "testing/sample_models.h"

namespace ogrecook::bench {
namespace {

void raceXmlConverter(Track& track, std::string name, const std::string& input, const std::string& output,
                      double target) {
    // With -o the peer leaves the keys alone, as we do.
    track.race({std::move(name),
                {ours({"convert", "-q", input, "-o", output})},
                "OgreXMLConverter",
                {{"OgreXMLConverter", "-q", "-o", input, output}},
                target,
                {output}});
}

// The peer writes the XML that both sides read.
void raceBothWays(Track& track, const std::string& what, const std::string& file, const Blob& contents, double toBinary,
                  double toXml) {
    track.folder().write(file, contents.bytes());
    raceXmlConverter(track, what + " to XML", file, "out." + file + ".xml", toXml);
    if (!track.wants("XML to " + what)) return;
    track.prepare({"OgreXMLConverter", "-q", file, file + ".xml"});
    raceXmlConverter(track, "XML to " + what, file + ".xml", "out." + file, toBinary);
}

void raceManySmallFiles(Track& track) {
    constexpr uint32_t kFiles = 200;
    Race race{"200 small XML files in one call",
              {ours({"convert", "-q", "many", "-o", "many-out/"})},
              "OgreXMLConverter",
              {},
              5,
              {"many-out"}};
    if (!track.wants(race.name)) return;
    for (uint32_t i = 0; i < kFiles; ++i) {
        const std::string file = fmt::format("{}.mesh", i);
        track.folder().write("binary/" + file, testing::meshBytes(testing::skinnedSheet(4 + i % 12)).bytes());
        race.peer.push_back({"OgreXMLConverter", "-q", "many/" + file + ".xml", "many-out/" + file});
    }
    race.peer.insert(race.peer.begin(), {"mkdir", "many-out"});
    track.prepare(ours({"convert", "-q", "binary", "-o", "many/"}));
    track.race(race);
}

const Suite kConvertSuite("convert", [](Track& track) {
    constexpr uint32_t kCellsOfAMillionTriangles = 708;
    raceBothWays(track, "mesh, 1M triangles", "large.mesh",
                 testing::meshBytes(testing::skinnedSheet(kCellsOfAMillionTriangles)), 3, 6);
    // With -e the peer builds no edge lists.
    track.race({"mesh to mesh, 1M triangles",
                {ours({"convert", "-q", "large.mesh", "-o", "out.mesh"})},
                "OgreMeshUpgrader",
                {{"OgreMeshUpgrader", "-e", "large.mesh", "out.mesh"}},
                4,
                {"out.mesh"}});
    raceBothWays(track, "skeleton, 200k keys", "large.skeleton",
                 testing::skeletonBytes(testing::animatedSkeleton(100, 10, 200)), 3, 6);
    raceBothWays(track, "mesh, 128 triangles", "small.mesh", testing::meshBytes(testing::skinnedSheet(8)), 1.5, 1.5);
    raceManySmallFiles(track);
});

}  // namespace
}  // namespace ogrecook::bench
