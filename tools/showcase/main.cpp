// make-showcase FOLDER

#include <cstdio>

#include "formats/base/outputs.h"
#include "tools/showcase/showcase.h"

int main(int argc, char** argv) try {
    using namespace ogrecook::showcase;
    if (argc != 2) {
        std::fputs("usage: make-showcase testdata/showcase\n", stderr);
        return 2;
    }
    Files files;
    addChef(files);
    addProps(files);
    addTextures(files);
    addSky(files);
    addFont(files);
    addHall(files);
    addValley(files);

    ogrecook::Outputs outputs;
    for (const auto& [path, bytes] : files) outputs.write(std::string(argv[1]) + "/" + path, bytes);
    outputs.publish();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
