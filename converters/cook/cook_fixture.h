#pragma once

// For tests: a folder of resources, and a builder that searches it.

#include "converters/cook/pack_builder.h"
#include "formats/base/job.h"
#include "formats/image/encode.h"
#include "formats/mesh/mesh_file.h"
#include "formats/pack/pack.h"
#include "testing/process.h"

namespace ogrecook::testing {

struct CookFixture : TempFolder {
    static Image plainImage(uint32_t width, uint32_t height, std::array<uint8_t, kRgbaBytes> colour) {
        Image image(width, height);
        for (size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = colour[i % kRgbaBytes];
        return image;
    }

    void writeImage(std::string_view name, uint32_t width = 8, uint32_t height = 8,
                    std::array<uint8_t, kRgbaBytes> colour = {9, 9, 9, 255}) const {
        write(name, encodePng(plainImage(width, height, colour)));
    }

    // Lets `fill` work on a builder, and opens the pack that results.
    pack::Pack cook(const std::function<void(PackBuilder&)>& fill) {
        const Resources resources(job, {}, path());
        PackBuilder builder(resources, job.diagnostics, options, [&](const Resource& file) {
            Model model;
            model.mesh = readMesh(resources.read(file), file.file, job.diagnostics).mesh;
            return model;
        });
        fill(builder);
        builder.finish();
        return {Blob::from(builder.writer.finishWhole()), "test.pack"};
    }

    Job job;
    PackOptions options;
};

}  // namespace ogrecook::testing
