#pragma once

// Scratch folders and child processes, for tests and benchmarks.

#include <string>
#include <string_view>
#include <vector>

#include "formats/base/bytes.h"

namespace ogrecook::testing {

// A new folder, removed with all it holds on destruction.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    const std::string& path() const { return path_; }
    std::string operator/(std::string_view name) const;
    // Create folders as needed, and return the file's path.
    std::string write(std::string_view name, std::string_view text) const;
    std::string write(std::string_view name, ByteSpan bytes) const { return write(name, asText(bytes)); }
    std::string read(std::string_view name) const;
    bool has(std::string_view name) const;

private:
    std::string path_;
};

struct ProcessResult {
    int status = 0;  // 128 plus the signal, for one that was killed
    std::string out;
    std::string err;
    double seconds = 0;
    double cpuSeconds = 0;
    double peakMebibytes = 0;
};

// Runs a program, found on PATH, in a folder (by default the current one), with nothing on its standard input.
ProcessResult runProgram(const std::vector<std::string>& arguments, const std::string& folder = {});
ProcessResult runOgrecook(std::vector<std::string> arguments, const std::string& folder = {});
bool hasProgram(std::string_view name);

// The ogrecook of this build.
std::string programPath();
// A file of the source tree: sourcePath("testdata/showcase").
std::string sourcePath(std::string_view relative);

// A path under the folder that OGRECOOK_CORPUS names, or empty where it names none. Reference pictures and judges
// lie beside that folder: corpusPath("../looks"), corpusPath("../judge/ogre-judge").
std::string corpusPath(std::string_view relative = {});

}  // namespace ogrecook::testing
