// Ways to make this process's writes fail. They work as root too, and need no mount.
#pragma once

#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

namespace tenon::test {

/// Makes writes past `bytes` fail, as on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes)
    {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{bytes, m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &m_before); }

private:
    rlimit m_before{};
};

/// Of the folder and all in it.
inline void setWritable(const std::filesystem::path& folder, bool writable)
{
    using namespace std::filesystem;
    const auto how = writable ? perm_options::add : perm_options::remove;
    for (const auto& entry : recursive_directory_iterator(folder))
        permissions(entry, perms::owner_write, how);
    permissions(folder, perms::owner_write, how);
}

/// Meanwhile this thread is without the privilege to write there anyway.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(std::filesystem::path folder) : m_folder(std::move(folder))
    {
        setWritable(m_folder, false);
        syscall(SYS_capget, &m_header, m_before.data());
        auto lesser = m_before;
        lesser[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
        syscall(SYS_capset, &m_header, lesser.data());
    }
    ~ReadOnlyFolder()
    {
        syscall(SYS_capset, &m_header, m_before.data());
        setWritable(m_folder, true);
    }

private:
    std::filesystem::path m_folder;
    __user_cap_header_struct m_header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> m_before{};
};

} // namespace tenon::test
