#pragma once

// Other programs' models in OGRE's terms. 3DS and Milkshape have readers of our own; the rest go through Assimp.

#include "converters/model/model.h"
#include "formats/base/job.h"
#include "formats/base/options.h"
#include "formats/base/value.h"

namespace ogrecook {

class Resources;

// A part of the source's timeline, both frames included.
struct ClipRange {
    std::string name;
    float firstFrame = 0;
    float lastFrame = 0;
};

struct ImportOptions {
    std::vector<ClipRange> clips;
    std::string splitFile;                 // more clips, one "FIRST,LAST,NAME" a line
    std::optional<float> framesPerSecond;  // for sources that count in frames and store no rate
    bool keepAxes = false;                 // do not turn a source that is known to be Z-up
};

// --clip, --split and --fps.
void addImportOptions(OptionList& list, ImportOptions& options);

enum class SourceFormat { ThreeDs, MilkshapeBinary, MilkshapeAscii, Assimp };

// By content where it tells, else by extension, so that a damaged file gets its own reader's message.
std::optional<SourceFormat> recogniseSource(std::string_view path, ByteSpan contents);

// Whether a file met in a folder is worth showing to recogniseSource(). True of any .txt.
bool hasSourceExtension(std::string_view path);

struct ImportSource {
    SourceFormat format = SourceFormat::ThreeDs;
    std::string path;
    Blob contents;
    // The output's stem. The mesh links to NAME.skeleton, and materials are called NAME/MATERIAL.
    std::string name;
};

// The mesh is welded and ordered for the vertex cache; a file of joints alone has none. The textures are those that
// the script names: embedded in the source, or found through `resources`.
Model importModel(const ImportSource& source, const ImportOptions& options, Resources& resources, Job& job);

// What the source holds: facts of its own format, then the mesh and skeleton that it gives.
Value describeSource(const ImportSource& source, Resources& resources, Job& job);

}  // namespace ogrecook
