#include "terminal.h"

#include <fmt/format.h>
#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <thread>
#include <utility>

namespace tenon::cli {
namespace {

constexpr std::chrono::milliseconds firstDrawDelay{400};
constexpr std::chrono::milliseconds drawInterval{100};
constexpr const char* eraseLine = "\r\x1b[K";

sem_t interrupted;

/// A signal handler may not run a token's callbacks, so it wakes a thread that does.
std::stop_token watchForInterruption()
{
    std::stop_source source;
    sem_init(&interrupted, 0, 0);
    std::thread([source]() mutable {
        while (sem_wait(&interrupted) != 0) {
        }
        source.request_stop();
    }).detach();

    struct sigaction action{};
    action.sa_handler = [](int) { sem_post(&interrupted); };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    return source.get_token();
}

} // namespace

std::stop_token interruption()
{
    static const std::stop_token token = watchForInterruption();
    return token;
}

Progress::Progress(std::string activity)
    : m_activity(std::move(activity)),
      m_onTerminal(isatty(STDERR_FILENO) != 0),
      m_nextDraw(std::chrono::steady_clock::now() + firstDrawDelay)
{}

Progress::~Progress()
{
    erase();
}

void Progress::update(std::size_t done, std::size_t total)
{
    if (m_onTerminal)
        show(fmt::format("{}: {}{}", m_activity, done,
                         total > 0 ? fmt::format(" of {}", total) : ""));
}

void Progress::show(const std::string& text)
{
    if (!m_onTerminal)
        return;
    const std::scoped_lock lock(m_mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now < m_nextDraw)
        return;
    m_nextDraw = now + drawInterval;
    m_drawn = true;
    std::fputs((eraseLine + text).c_str(), stderr);
}

void Progress::erase()
{
    const std::scoped_lock lock(m_mutex);
    if (std::exchange(m_drawn, false))
        std::fputs(eraseLine, stderr);
}

std::optional<std::string> nextInputLine(std::size_t longest)
{
    std::string line;
    int byte = 0;
    while ((byte = getc_unlocked(stdin)) != EOF && byte != '\n') {
        if (line.size() < longest)
            line += static_cast<char>(byte);
    }
    return byte == EOF && line.empty() ? std::nullopt : std::optional(std::move(line));
}

} // namespace tenon::cli
