#pragma once

// For the tests of importers and exporters.

#include "converters/import/import.h"
#include "formats/archive/resources.h"
#include "formats/base/paths.h"
#include "testing/posing.h"
#include "testing/support.h"

namespace ogrecook::testing {

struct ImportFolder : TempFolder {
    ImportOptions options;
    Diagnostics diagnostics;  // of all imports so far

    Model importFile(const std::string& file) {
        Job job;
        Resources resources(job, {}, std::string(folderOf(file)));
        const Blob contents = job.read(file);
        const ImportSource source{recogniseSource(file, contents.bytes()).value(), file, contents,
                                  std::string(stemOf(file))};
        Model model = importModel(source, options, resources, job);
        diagnostics.append(job.diagnostics);
        return model;
    }
};

// Whether the model's corners at that time are these points, in any order.
inline bool posesAs(const Model& model, float time, const std::vector<Vec3>& points, float tolerance = 1e-3F,
                    std::string_view clip = "default") {
    return gapBetween(posedCorners(model.mesh.value(), model.skeleton.value(), clip, time), points) <= tolerance;
}

inline bool restsAs(const Model& model, const std::vector<Vec3>& points) {
    return gapBetween(restCorners(model.mesh.value()), points) <= 1e-5F;
}

}  // namespace ogrecook::testing
