#include "formats/base/job.h"

#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/witness.h"

namespace ogrecook {

void InputLog::noteFile(const std::string& path) {
    Witness::tell(&Witness::read, path);
    const std::lock_guard lock(mutex_);
    files_.insert(path);
}

void InputLog::noteMissing(const std::string& path) {
    const std::lock_guard lock(mutex_);
    missing_.insert(path);
}

void InputLog::noteLookup(std::string question, std::string answer) {
    Witness::tell(&Witness::questions, question);
    const std::lock_guard lock(mutex_);
    lookups_.emplace(std::move(question), std::move(answer));
}

Blob Job::read(const std::string& path) {
    Blob contents = os::readFile(path);
    inputs.noteFile(path);
    return contents;
}

bool Job::exists(const std::string& path) {
    const bool found = isFile(path);
    if (!found) inputs.noteMissing(path);
    return found;
}

bool Job::run(std::string_view subject, const std::function<void()>& work) {
    const auto failed = [&](Diagnostic diagnostic) {
        if (diagnostic.place.file.empty()) diagnostic.place.file = subject;
        diagnostics.add(std::move(diagnostic));
    };
    try {
        work();
        if (!diagnostics.hasErrors()) outputs.publish();
    } catch (const Error& error) {
        failed(error.diagnostic());
    } catch (const std::bad_alloc&) {
        diagnostics.add(outOfMemory(std::string(subject)));
    } catch (const std::exception& error) {
        failed({.code = "system/unexpected", .message = error.what(), .fault = Fault::Environment});
    }
    outputs.discard();
    return !diagnostics.hasErrors();
}

}  // namespace ogrecook
