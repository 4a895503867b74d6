#include "engine/trace/Wire.h"

#include <boost/pfr/core.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <cstring>
#include <sstream>
#include <utility>

namespace cereal {

/// Every struct on the wire is an aggregate, so a new field needs no code here.
template <class Archive, class Struct>
    requires std::is_aggregate_v<Struct>
void serialize(Archive &archive, Struct &object) {
    boost::pfr::for_each_field(object, [&](auto &field) { archive(field); });
}

} // namespace cereal

namespace stagelight::trace {
namespace {

using FrameSize = std::uint64_t;

template <class Message>
std::string toBytes(const Message &message) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(message);
    return std::move(stream).str();
}

template <class Message>
Message fromStream(std::istream &stream) {
    Message message;
    cereal::BinaryInputArchive{stream}(message);
    return message;
}

} // namespace

std::string encode(const RunRequest &request) {
    return toBytes(request);
}

RunRequest readRequest(std::istream &input) {
    return fromStream<RunRequest>(input);
}

std::string encode(const Answer &answer) {
    return toBytes(answer);
}

std::optional<Answer> readAnswer(std::istream &input) {
    try {
        return fromStream<Answer>(input);
    } catch (const cereal::Exception &) {
        return std::nullopt;
    }
}

std::string encode(const Update &update) {
    const std::string body = toBytes(update);
    return toBytes(FrameSize{body.size()}) + body;
}

void UpdateDecoder::feed(std::string_view bytes) {
    buffer.erase(0, std::exchange(consumed, 0));
    buffer += bytes;
}

std::optional<Update> UpdateDecoder::next() {
    FrameSize size = 0;
    if (buffer.size() - consumed < sizeof size) {
        return std::nullopt;
    }
    std::memcpy(&size, buffer.data() + consumed, sizeof size);
    if (buffer.size() - consumed - sizeof size < size) {
        return std::nullopt;
    }
    std::istringstream body(buffer.substr(consumed + sizeof size, size));
    consumed += sizeof size + size;
    return fromStream<Update>(body);
}

} // namespace stagelight::trace
