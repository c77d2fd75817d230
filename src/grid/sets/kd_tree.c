/* The tree is implicit: a branch is a slice of the array, and its root is the middle entry. */
#include "grid/sets/kd_tree.h"

#include "base/memory.h"
#include "grid/sets/boxes.h"

enum { MAX_DEPTH = 64 }; /* Each level halves a size_t. */

struct branch {
    struct kd_entry *entries;
    size_t count;
    struct rectangle box; /* Holds all its points, perhaps loosely. */
};

bool kd_tree_add(struct kd_tree *tree, struct point at, struct error *error)
{
    if (!reserve(&tree->entries, &tree->capacity, tree->count + 1, sizeof *tree->entries, error))
        return false;
    tree->entries[tree->count] = (struct kd_entry){.at = at, .index = tree->count};
    tree->count++;
    return true;
}

void kd_tree_destroy(struct kd_tree *tree)
{
    free(tree->entries);
    *tree = (struct kd_tree){0};
}

static bool splits_by_x(struct rectangle box)
{
    return box.width >= box.height;
}

static int key_of(const struct kd_entry *entry, bool by_x)
{
    return by_x ? entry->at.x : entry->at.y;
}

/* Hoare's quickselect. The pivots are scattered, because the points of a map come in patterns. */
static void select_median(struct kd_entry *entries, size_t count, bool by_x)
{
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, middle = (ptrdiff_t)(count / 2);
    for (uint64_t scatter = count; low < high;) {
        scatter = scatter * UINT64_C(0x9e3779b97f4a7c15) + 1;
        int pivot = key_of(&entries[low + (ptrdiff_t)(scatter >> 33) % (high - low + 1)], by_x);
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (key_of(&entries[left], by_x) < pivot)
                left++;
            while (key_of(&entries[right], by_x) > pivot)
                right--;
            if (left > right)
                break;
            struct kd_entry swapped = entries[left];
            entries[left++] = entries[right];
            entries[right--] = swapped;
        }
        if (right < middle)
            low = left;
        if (left > middle)
            high = right;
    }
}

static const struct kd_entry *sorted_root(struct branch branch)
{
    struct kd_entry *root = &branch.entries[branch.count / 2];
    if (root->box.width > 0)
        return root;
    struct rectangle box = {0};
    for (size_t i = 0; i < branch.count; i++)
        box = box_union(box, box_around(branch.entries[i].at, 0));
    select_median(branch.entries, branch.count, splits_by_x(box));
    root->box = box;
    return root;
}

static int64_t squared_gap(struct rectangle a, struct rectangle b)
{
    int64_t dx = max_int(0, max_int(a.x - box_right(b), b.x - box_right(a)) + 1);
    int64_t dy = max_int(0, max_int(a.y - box_bottom(b), b.y - box_bottom(a)) + 1);
    return dx * dx + dy * dy;
}

static void split(struct branch branch, const struct kd_entry *root, struct branch halves[2])
{
    size_t middle = branch.count / 2;
    struct rectangle box = root->box;
    halves[0] = (struct branch){branch.entries, middle, box};
    halves[1] = (struct branch){branch.entries + middle + 1, branch.count - middle - 1, box};
    if (splits_by_x(box)) {
        halves[0].box.width = root->at.x - box.x + 1;
        halves[1].box = box_between(root->at.x, box.y, box_right(box), box_bottom(box));
    } else {
        halves[0].box.height = root->at.y - box.y + 1;
        halves[1].box = box_between(box.x, root->at.y, box_right(box), box_bottom(box));
    }
}

int64_t kd_tree_search(struct kd_tree *tree, struct rectangle target, int64_t bound,
                       kd_visitor *visit, void *context)
{
    struct branch stack[MAX_DEPTH + 1];
    stack[0] = (struct branch){tree->entries, tree->count, target};
    for (size_t depth = 1; depth > 0;) {
        struct branch branch = stack[--depth], halves[2];
        if (branch.count == 0 || squared_gap(branch.box, target) > bound)
            continue;
        const struct kd_entry *root = sorted_root(branch);
        if (squared_gap(root->box, target) > bound)
            continue;
        int64_t distance = squared_gap(box_around(root->at, 0), target);
        if (distance <= bound)
            bound = visit(context, root, distance);
        split(branch, root, halves);
        bool nearer = squared_gap(halves[1].box, target) < squared_gap(halves[0].box, target);
        stack[depth++] = halves[!nearer];
        stack[depth++] = halves[nearer];
    }
    return bound;
}

static int64_t keep_nearest(void *context, const struct kd_entry *entry, int64_t distance)
{
    struct kd_match *match = context;
    if (distance < match->distance || entry->index < match->index)
        *match = (struct kd_match){entry->index, distance};
    return distance;
}

struct kd_match kd_tree_nearest(struct kd_tree *tree, struct point target, int64_t bound)
{
    struct kd_match match = {SIZE_MAX, INT64_MAX};
    kd_tree_search(tree, box_around(target, 0), bound, keep_nearest, &match);
    return match;
}
