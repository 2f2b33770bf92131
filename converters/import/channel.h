#pragma once

#include <algorithm>
#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <vector>

namespace ogrecook {

// A value over time that runs straight from key to key (a rotation at an even speed, the short way round) and holds
// still before the first key and after the last.
template <class T>
class Channel {
public:
    struct Key {
        double time = 0;
        T value;
    };

    // `still` is the value of a channel without keys.
    Channel(std::vector<Key> keys, const T& still) : keys_(std::move(keys)), still_(still) {
        std::ranges::stable_sort(keys_, {}, &Key::time);
    }

    T at(double time) const {
        if (keys_.empty()) return still_;
        const auto after = std::ranges::upper_bound(keys_, time, {}, &Key::time);
        if (after == keys_.begin()) return after->value;
        const Key& before = *(after - 1);
        if (after == keys_.end()) return before.value;
        const double fraction = (time - before.time) / (after->time - before.time);
        if constexpr (std::is_same_v<T, glm::dquat>) {
            return glm::slerp(before.value, after->value, fraction);
        } else {
            return glm::mix(before.value, after->value, fraction);
        }
    }

    void appendTimes(std::vector<double>& times) const {
        for (const Key& key : keys_) times.push_back(key.time);
    }

private:
    std::vector<Key> keys_;
    T still_;
};

}  // namespace ogrecook
