// A UDP connection on 127.0.0.1 that delays and reorders its packets, as a real network does.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <system_error>

/// One end of the connection. A `Packet` is sent as its bytes, and is never lost.
template <typename Packet>
class LoopbackLink {
public:
    static constexpr unsigned kMaxDelayFrames = 10;

    /// Binds a free port. `seed` selects the delays.
    explicit LoopbackLink(std::uint32_t seed) : random_(seed) {
        socklen_t addressSize = sizeof address_;
        address_.sin_family = AF_INET;
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        checkResult(socket_, "socket");
        checkResult(bind(socket_, reinterpret_cast<sockaddr*>(&address_), addressSize), "bind");
        checkResult(getsockname(socket_, reinterpret_cast<sockaddr*>(&address_), &addressSize),
                    "getsockname");
    }

    ~LoopbackLink() { close(socket_); }
    LoopbackLink(const LoopbackLink&) = delete;
    LoopbackLink& operator=(const LoopbackLink&) = delete;

    void connectTo(const LoopbackLink& other) const {
        const auto* address = reinterpret_cast<const sockaddr*>(&other.address_);
        checkResult(connect(socket_, address, sizeof other.address_), "connect");
    }

    void sendPacket(const Packet& packet) {
        delayedPackets_.emplace(frame_ + random_() % (kMaxDelayFrames + 1), packet);
    }

    /// Transmits the packets whose delay has elapsed.
    void advanceFrame() {
        while (const auto node = delayedPackets_.extract(frame_))
            checkResult(send(socket_, &node.mapped(), sizeof(Packet), 0), "send");
        ++frame_;
    }

    /// Never blocks.
    std::optional<Packet> receivePacket() const {
        Packet packet;
        const ssize_t size = recv(socket_, &packet, sizeof packet, MSG_DONTWAIT);
        if (size < 0 && errno != EAGAIN)
            checkResult(size, "recv");
        return size == sizeof packet ? std::optional(packet) : std::nullopt;
    }

private:
    static void checkResult(ssize_t result, const char* functionName) {
        if (result < 0)
            throw std::system_error(errno, std::generic_category(), functionName);
    }

    std::mt19937 random_;
    std::uint64_t frame_ = 0;
    std::multimap<std::uint64_t, Packet> delayedPackets_; ///< By the frame that transmits them.
    sockaddr_in address_ = {};
    int socket_ = socket(AF_INET, SOCK_DGRAM, 0);
};
