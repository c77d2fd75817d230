#include "recognise/outline.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/convex_hull.h"
#include "grid/sets.h"
#include "recognise/box_outline.h"
#include "recognise/morphology.h"
#include "recognise/tuning.h"

enum { MAX_CONTACTS = 4096 }; /* An outline with more is all holes. */
enum { HULL = 0 };            /* In place of a disc's radius. */

void outline_destroy(struct outline *outline)
{
    grid_destroy(&outline->outside);
    grid_destroy(&outline->main);
}

/* Creates what the disc covers. `walls` has room for it all round. */
static bool roll_disc(struct grid *outside, const struct grid *walls, int radius,
                      struct error *error)
{
    struct grid centres = {0};
    struct component component;
    bool ok = set_grown(&centres, walls, radius, error) && grid_create_like(outside, walls, error);
    if (ok)
        set_invert(&centres);
    ok = ok && component_move(&centres, outside, (struct point){0, 0}, false, &component, error) &&
         set_grow(outside, radius, error);
    grid_destroy(&centres);
    return ok;
}

/* Creates the outside of the walls' box with `pad` all round it. */
static bool find_padded_outside(struct grid *outside, const struct wall_mask *mask, int radius,
                                int pad, struct error *error)
{
    struct grid tight = {0}, walls = {0};
    struct rectangle box;
    struct doors doors;
    bool ok = set_cut(&tight, &mask->clear, mask->box, error);
    if (ok)
        set_invert(&tight);
    ok = ok && set_cut(&walls, &tight, box_grown(grid_area(&tight), pad), error);
    bool is_box = box_outline_read(&mask->clear, &box, &doors) && box_holds(box, mask->box);
    if (ok && (is_box || mask->fills_picture)) {
        grid_fill(&walls, box_grown(grid_area(&walls), -pad), true);
        ok = set_complement(outside, &walls, error);
    } else if (ok && radius == HULL) {
        if ((ok = convex_hull(outside, &walls, error)))
            set_invert(outside);
    } else if (ok) {
        ok = roll_disc(outside, &walls, radius, error);
    }
    grid_destroy(&tight);
    grid_destroy(&walls);
    return ok;
}

/* Creates the sets, of the picture's size, of what is inside and of its outermost pixels. */
static bool find_inside(struct grid *inside, struct grid *rim, const struct wall_mask *mask,
                        int radius, struct error *error)
{
    struct grid padded = {0}, grown = {0};
    int pad = radius + 2;
    struct rectangle picture = {pad - mask->box.x, pad - mask->box.y, mask->clear.width,
                                mask->clear.height};
    bool ok = find_padded_outside(&padded, mask, radius, pad, error) &&
              set_grown(&grown, &padded, 1, error);
    if (ok) {
        set_invert(&padded);
        set_intersect(&grown, &padded);
    }
    ok = ok && set_cut(inside, &padded, picture, error) && set_cut(rim, &grown, picture, error);
    grid_destroy(&padded);
    grid_destroy(&grown);
    return ok;
}

/* Where some inner floor meets the outside. */
struct contact {
    struct component gap;
    struct component region; /* Of no size until it is known. */
};

struct contacts {
    struct contact *items;
    size_t count, capacity;
};

/* Each is known by its middle, since its tips may be crumbs of floor cut off from the rest. */
static bool list_contacts(const struct grid *rim, struct contacts *contacts, struct error *error)
{
    struct grid rest = {0};
    struct flood_fill fill = {.set = &rest, .diagonal = true};
    bool ok = grid_copy(&rest, rim, error);
    for (struct point seed;
         ok && contacts->count < MAX_CONTACTS && flood_fill_next_seed(&fill, &seed);) {
        struct component gap;
        ok = reserve(&contacts->items, &contacts->capacity, contacts->count + 1,
                     sizeof *contacts->items, error) &&
             flood_fill_take(&fill, seed, &gap, error);
        if (ok) {
            set_nearest(rim, box_middle(gap.box), box_short_side(gap.box) / 2, &gap.seed);
            contacts->items[contacts->count++] = (struct contact){.gap = gap};
        }
    }
    flood_fill_destroy(&fill);
    grid_destroy(&rest);
    return ok;
}

/* Takes the inner floor apart, and finds each contact's region and the largest of all. */
static bool find_regions(struct grid *inner, struct contacts *contacts, struct component *largest,
                         struct error *error)
{
    struct flood_fill fill = {.set = inner};
    struct contact *end = END_OF(contacts->items, contacts->count);
    struct component region;
    bool ok = true;
    for (struct contact *contact = contacts->items; ok && contact < end; contact++) {
        if (contact->region.size > 0)
            continue;
        ok = flood_fill_take(&fill, contact->gap.seed, &region, error);
        for (struct contact *other = contact; other < end; other++)
            if (other->region.size == 0 && !set_holds(inner, other->gap.seed))
                other->region = region;
        if (region.size > largest->size)
            *largest = region;
    }
    for (struct point seed; ok && flood_fill_next_seed(&fill, &seed);) {
        ok = flood_fill_take(&fill, seed, &region, error);
        if (region.size > largest->size)
            *largest = region;
    }
    flood_fill_destroy(&fill);
    return ok;
}

/* A bumpy outline leaves pockets of floor that the disc cannot reach. They are shallow. */
static bool is_pocket(const struct contact *contact, int corridor)
{
    int width = box_long_side(contact->gap.box);
    if (3 * width < corridor)
        return true;
    return (double)contact->region.size < POCKET_DEPTH * max_int(width, corridor) * corridor;
}

static void add_doors(struct outline *outline, const struct contacts *contacts, int corridor,
                      int64_t rim_size)
{
    int64_t open = 0, behind_doors = 0;
    for (size_t i = 0; i < contacts->count; i++) {
        const struct contact *contact = &contacts->items[i];
        struct door door = {contact->gap.seed, box_long_side(contact->gap.box),
                            .blind = !set_holds(&outline->main, contact->gap.seed)};
        bool is_first_of_region = point_equal(contact->gap.seed, contact->region.seed);
        int64_t new_floor = is_first_of_region ? contact->region.size : 0;
        if (door.blind && is_pocket(contact, corridor)) {
            outline->inner_floor -= new_floor;
            continue;
        }
        doors_add(&outline->doors, door);
        open += contact->gap.size;
        behind_doors += new_floor;
    }
    if (contacts->count < MAX_CONTACTS)
        outline->enclosure = 1 - (double)open / (double)rim_size;
    outline->door_share = (double)behind_doors / (double)(outline->inner_floor + 1);
}

static bool find_with_radius(struct outline *outline, const struct grid *floor,
                             const struct wall_mask *mask, int radius, struct error *error)
{
    struct grid inner = {0}, rest = {0}, rim = {0};
    struct contacts contacts = {0};
    struct component largest = {0};
    int64_t rim_size = 0;
    bool ok = find_inside(&inner, &rim, mask, radius, error) &&
              set_complement(&outline->outside, &inner, error);
    if (ok) {
        rim_size = set_count(&rim, mask->box);
        set_intersect(&inner, floor);
        set_intersect(&rim, floor);
        outline->inner_floor = set_count(&inner, mask->box);
    }
    ok = ok && list_contacts(&rim, &contacts, error) && grid_copy(&rest, &inner, error) &&
         find_regions(&rest, &contacts, &largest, error) &&
         grid_create_like(&outline->main, floor, error) &&
         component_move(&inner, &outline->main, largest.seed, false, &largest, error);
    if (ok) {
        add_doors(outline, &contacts, mask->corridor, rim_size);
        outline->share = (double)largest.size / (double)(outline->inner_floor + 1);
    }
    grid_destroy(&inner);
    grid_destroy(&rest);
    grid_destroy(&rim);
    free(contacts.items);
    return ok;
}

static bool has_outer_wall(const struct outline *outline)
{
    if (doors_count_open(&outline->doors) > MAX_TRUE_DOORS)
        return false;
    bool is_ragged = outline->doors.count > MAX_TRUE_DOORS && outline->share < MIN_RAGGED_ENCLOSURE;
    return outline->enclosure >= (is_ragged ? MIN_RAGGED_ENCLOSURE : MIN_ENCLOSURE);
}

static bool find_one(struct outline *outline, const struct grid *floor,
                     const struct wall_mask *mask, int radius, bool is_crisp, struct error *error)
{
    *outline = (struct outline){0};
    if (!find_with_radius(outline, floor, mask, radius, error) ||
        !doors_join_halves(&outline->doors, &outline->main, mask->box, mask->corridor, error))
        return false;
    if (!is_crisp)
        doors_drop_narrow(&outline->doors, mask->corridor);
    outline->is_open_sided = !has_outer_wall(outline);
    return true;
}

static bool is_plain(const struct outline *outline)
{
    return !outline->is_open_sided && doors_count_open(&outline->doors) <= 2;
}

bool outline_find(struct outline *outline, const struct grid *floor, const struct wall_mask *walls,
                  bool is_crisp, struct error *error)
{
    const int radii[] = {(int)ceil(DISC_RADII[0] * walls->corridor),
                         (int)ceil(DISC_RADII[1] * walls->corridor), HULL};
    bool ok = find_one(outline, floor, walls, radii[0], is_crisp, error);
    for (size_t i = 1; ok && !is_plain(outline) && i < COUNT_OF(radii); i++) {
        struct outline other;
        ok = find_one(&other, floor, walls, radii[i], is_crisp, error);
        if (ok && is_plain(&other)) {
            outline_destroy(outline);
            *outline = other;
        } else {
            outline_destroy(&other);
        }
    }
    return ok;
}
