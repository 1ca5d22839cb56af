#include "judge/server/store/database.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstring>

#include "judge/base/digest.hpp"
#include "judge/server/store/schema.hpp"
#include "sandbox/fd.hpp"

namespace judge::server {
namespace {

constexpr const char* kDatabaseFile = "judge.sqlite";
constexpr int kLargestBatch = 64;
constexpr std::size_t kIdleReaders = 16;

void sync_path(const fs::path& path) {
  const sandbox::Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!fd || ::fsync(fd.get()) != 0) {
    throw HostError(fmt::format("cannot sync {}: {}", path.string(), std::strerror(errno)));
  }
}

// Secret tests and students' work are in it, so only its owner may read it.
void make_private_file(const fs::path& file) {
  std::error_code error;
  if (fs::create_directories(file.parent_path(), error)) {
    fs::permissions(file.parent_path(), fs::perms::owner_all);
  }
  const sandbox::Fd fd(error ? -1 : ::open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!fd) {
    throw UserError(
        fmt::format("cannot make {}: {}", file.string(), error ? error.message() : std::strerror(errno)));
  }
}

fs::path database_file(const fs::path& folder, Database::IfAbsent if_absent) {
  fs::path file = folder / kDatabaseFile;
  std::error_code ignored;
  if (fs::exists(file, ignored)) return file;
  if (if_absent == Database::IfAbsent::refuse) {
    throw UserError(
        fmt::format("there is no {}; give --data the folder that `judge serve` uses", file.string()));
  }
  make_private_file(file);
  return file;
}

}  // namespace

Database::Database(const fs::path& folder, IfAbsent if_absent)
    : folder_(fs::absolute(folder)), writer_(database_file(folder_, if_absent)) {
  prepare_schema(writer_, folder_ / kDatabaseFile);
}

Database::Snapshot Database::read() {
  std::unique_ptr<Connection> reader;
  {
    const std::lock_guard lock(idle_mutex_);
    if (!idle_readers_.empty()) {
      reader = std::move(idle_readers_.back());
      idle_readers_.pop_back();
    }
  }
  if (!reader) reader = std::make_unique<Connection>(folder_ / kDatabaseFile);
  reader->script("BEGIN");
  return {reader.release(), [this](Connection* used) {
            std::unique_ptr<Connection> owned(used);
            owned->roll_back();
            const std::lock_guard lock(idle_mutex_);
            if (idle_readers_.size() < kIdleReaders) idle_readers_.push_back(std::move(owned));
          }};
}

void Database::write(const std::function<void(Connection&)>& work) {
  ++waiting_writers_;
  std::unique_lock lock(write_mutex_);
  --waiting_writers_;
  if (!batch_) {
    writer_.script("BEGIN IMMEDIATE");
    batch_ = std::make_shared<Batch>();
  }
  const std::shared_ptr<Batch> batch = batch_;
  const std::exception_ptr failure = attempt(work);
  if (!writer_.in_transaction()) {
    end_batch(failure);  // the failure took the others' work with it
  } else if (waiting_writers_ == 0 || ++batch->size == kLargestBatch) {
    end_batch(nullptr);
  }
  batch_ended_.wait(lock, [&] { return batch->ended; });
  if (failure || batch->failure) std::rethrow_exception(failure ? failure : batch->failure);
}

std::exception_ptr Database::attempt(const std::function<void(Connection&)>& work) {
  std::exception_ptr failure;
  try {
    writer_.script("SAVEPOINT one");
    work(writer_);
    writer_.script("RELEASE one");
    return nullptr;
  } catch (...) {
    failure = std::current_exception();
  }
  try {
    writer_.script("ROLLBACK TO one; RELEASE one");
  } catch (const HostError&) {
    writer_.roll_back();
  }
  return failure;
}

void Database::end_batch(std::exception_ptr failure) {
  try {
    if (!failure) writer_.script("COMMIT");
  } catch (const HostError&) {
    failure = std::current_exception();
    writer_.roll_back();
  }
  batch_->failure = std::move(failure);
  batch_->ended = true;
  batch_.reset();
  batch_ended_.notify_all();
}

void Database::back_up(const fs::path& folder) {
  const fs::path target = fs::absolute(folder) / kDatabaseFile;
  if (fs::exists(target)) throw UserError(target.string() + " exists already; back up into a new folder");
  const fs::path partial = target.string() + ".partial";
  std::error_code ignored;
  fs::remove(partial, ignored);
  make_private_file(partial);
  Connection(folder_ / kDatabaseFile).run("VACUUM INTO ?", {partial.string()});
  sync_path(partial);
  fs::rename(partial, target);
  sync_path(target.parent_path());
}

std::optional<std::string> find_setting(Connection& db, std::string_view key) {
  return db.text("SELECT value FROM settings WHERE key = ?", {key});
}

void put_setting(Connection& db, std::string_view key, const std::optional<std::string>& value) {
  db.run("DELETE FROM settings WHERE key = ?", {key});
  if (value) db.run("INSERT INTO settings VALUES (?, ?)", {key, *value});
}

std::string blob_hash(std::string_view bytes) { return digest({bytes}); }

void put_blob(Connection& db, std::string_view hash, std::string_view bytes) {
  db.run("INSERT OR IGNORE INTO blobs VALUES (?, ?)", {hash, Bytes{bytes}});
}

std::optional<std::string> find_blob(Connection& db, std::string_view hash) {
  return db.text("SELECT bytes FROM blobs WHERE hash = ?", {hash});
}

}  // namespace judge::server
