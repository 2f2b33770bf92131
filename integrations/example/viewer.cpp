// viewer PACK PNG: draws a pack with ogrecook's libraries, as a game or an editor would.

#include <iostream>

#include "formats/base/job.h"
#include "formats/image/encode.h"
#include "runtime/renderer/renderer.h"

int main(int argumentCount, char** arguments) {
    using namespace ogrecook;
    if (argumentCount != 3) return 2;
    Job job;
    const bool succeeded = job.run(arguments[1], [&] {
        const pack::Pack pack(job.read(arguments[1]), arguments[1]);
        runtime::Stage stage = runtime::stagePack(pack);
        const auto device = runtime::openDevice(runtime::Backend::OpenGl, runtime::DeviceKind::Software);
        job.outputs.write(arguments[2], encodePng(device->draw(stage.frame({.width = 160, .height = 120}))));
    });
    for (const Diagnostic& diagnostic : job.diagnostics.items()) std::cerr << toString(diagnostic) << '\n';
    return succeeded ? 0 : 1;
}
