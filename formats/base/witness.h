#pragma once

#include <mutex>
#include <set>
#include <string>

namespace ogrecook {

// While it lives, it learns what all the jobs of the process read, ask and write. For --depfile. Make and end it
// while no job runs.
class Witness {
public:
    Witness() { current = this; }
    ~Witness() { current = nullptr; }

    std::set<std::string> read;
    std::set<std::string> questions;
    std::set<std::string> written;

    // Adds to one of those, if there is a witness.
    static void tell(std::set<std::string> Witness::*list, const std::string& entry) {
        if (current == nullptr) return;
        const std::lock_guard lock(current->mutex_);
        (current->*list).insert(entry);
    }

private:
    static inline Witness* current = nullptr;
    std::mutex mutex_;
};

}  // namespace ogrecook
