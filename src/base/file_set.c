#include "base/file_set.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 16 };

struct file_id {
    dev_t device;
    ino_t inode;
    bool used;
};

/* The entry that holds `id`, or the unused one where it belongs. Linear probing. */
static struct file_id *find_entry(struct file_id *table, size_t capacity, struct file_id id)
{
    size_t index = (size_t)((uint64_t)id.inode * 0x9e3779b97f4a7c15U >> 32) % capacity;
    for (; table[index].used; index = (index + 1) % capacity) {
        if (table[index].inode == id.inode && table[index].device == id.device)
            break;
    }
    return &table[index];
}

/* Keeps the table at most half full. */
static bool make_room(struct file_set *set, struct error *error)
{
    if (2 * set->count < set->capacity)
        return true;
    size_t capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    struct file_id *table = allocate(capacity, sizeof *table, error);
    if (!table)
        return false;
    for (size_t i = 0; i < set->capacity; i++) {
        if (set->table[i].used)
            *find_entry(table, capacity, set->table[i]) = set->table[i];
    }
    free(set->table);
    set->table = table;
    set->capacity = capacity;
    return true;
}

bool file_set_add(struct file_set *set, const struct stat *file, struct error *error)
{
    if (!S_ISREG(file->st_mode))
        return true;
    struct file_id id = {file->st_dev, file->st_ino, true};
    pthread_mutex_lock(&set->lock);
    bool ok = make_room(set, error);
    if (ok) {
        struct file_id *entry = find_entry(set->table, set->capacity, id);
        set->count += !entry->used;
        *entry = id;
    }
    pthread_mutex_unlock(&set->lock);
    return ok;
}

bool file_set_has(struct file_set *set, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return false;
    struct file_id id = {file.st_dev, file.st_ino, true};
    pthread_mutex_lock(&set->lock);
    bool found = set->count > 0 && find_entry(set->table, set->capacity, id)->used;
    pthread_mutex_unlock(&set->lock);
    return found;
}

void file_set_destroy(struct file_set *set)
{
    free(set->table);
    set->table = NULL;
    set->count = set->capacity = 0;
}
