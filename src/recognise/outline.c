#include "recognise/outline.h"

#include "base/memory.h"
#include "grid/boxes.h"
#include "grid/components.h"
#include "grid/sets.h"
#include "recognise/border.h"

/* Wide enough to pass no door, and narrow enough to follow a concave outline. */
static const double DISC_RADIUS = 1.3;
enum { MAX_CONTACTS = 4096 }; /* An outline with more is all holes. */

void outline_add_door(struct outline *outline, struct door door)
{
    if (outline->door_count == MAX_DOORS)
        return;
    struct door *place = outline->doors + outline->door_count++;
    for (; place > outline->doors && (place[-1].at.y > door.at.y ||
                                      (place[-1].at.y == door.at.y && place[-1].at.x > door.at.x));
         place--)
        place[0] = place[-1];
    *place = door;
}

void outline_destroy(struct outline *outline)
{
    grid_destroy(&outline->outside);
    grid_destroy(&outline->main);
}

/* Creates the outside of the body's box, with `pad` all round it. */
static bool roll_disc(struct grid *outside, const struct body *body, int radius, int pad,
                      struct error *error)
{
    struct grid centres = {0}, walls = {0};
    struct component piece;
    bool ok = set_cut(&walls, &body->clear, body->box, error);
    if (ok)
        set_invert(&walls);
    ok = ok && set_cut(&centres, &walls, box_grown(grid_area(&walls), pad), error) &&
         set_grow(&centres, radius, error) && grid_create_like(outside, &centres, error);
    if (ok)
        set_invert(&centres);
    ok = ok && component_move(&centres, outside, (struct point){0, 0}, false, &piece, error) &&
         set_grow(outside, radius, error);
    grid_destroy(&centres);
    grid_destroy(&walls);
    return ok;
}

/* Creates the sets, of the picture's size, of what is inside and of its outermost pixels. */
static bool find_inside(struct grid *inside, struct grid *rim, const struct body *body, int reach,
                        struct error *error)
{
    struct outline plain;
    struct grid padded = {0}, grown = {0};
    int radius = (int)ceil(DISC_RADIUS * reach * body->corridor), pad = radius + 2;
    struct rectangle around = box_grown(body->box, pad), picture = grid_area(&body->clear);
    bool ok;
    if (border_read(&plain, &body->clear) && box_holds(plain.box, body->box)) {
        if ((ok = grid_create(&padded, around.width, around.height, error))) {
            grid_fill(&padded, box_grown(grid_area(&padded), -pad), true);
            set_invert(&padded);
        }
    } else {
        ok = roll_disc(&padded, body, radius, pad, error);
    }
    picture.x = -around.x;
    picture.y = -around.y;
    if ((ok = ok && set_grown(&grown, &padded, 1, error))) {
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
    struct component piece;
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
        struct component piece;
        ok = reserve(&contacts->items, &contacts->capacity, contacts->count + 1,
                     sizeof *contacts->items, error) &&
             flood_fill_take(&fill, seed, &piece, error);
        if (ok) {
            set_nearest(rim, box_middle(piece.box), box_short_side(piece.box) / 2, &piece.seed);
            contacts->items[contacts->count++] = (struct contact){.piece = piece};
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
        ok = flood_fill_take(&fill, contact->piece.seed, &region, error);
        for (struct contact *other = contact; other < end; other++)
            if (other->region.size == 0 &&
                !grid_open(inner, other->piece.seed.x, other->piece.seed.y))
                other->region = region;
        *largest = region.size > largest->size ? region : *largest;
    }
    for (struct point seed; ok && flood_fill_next_seed(&fill, &seed);) {
        ok = flood_fill_take(&fill, seed, &region, error);
        *largest = region.size > largest->size ? region : *largest;
    }
    flood_fill_destroy(&fill);
    return ok;
}

/* A bumpy outline leaves pockets of floor that the disc cannot reach. They are shallow. */
static bool is_pocket(const struct contact *contact, int corridor)
{
    int64_t width = max_int(box_long_side(contact->piece.box), corridor);
    return 10 * contact->region.size < 8 * width * corridor ||
           3 * box_long_side(contact->piece.box) < corridor;
}

static bool is_first_of_region(const struct contact *contact)
{
    return point_equal(contact->piece.seed, contact->region.seed);
}

static void add_doors(struct outline *outline, const struct contacts *contacts, int corridor,
                      int64_t rim_size)
{
    int64_t open = 0, behind_doors = 0, pockets = 0;
    for (const struct contact *contact = contacts->items;
         contact != END_OF(contacts->items, contacts->count); contact++) {
        struct rectangle box = contact->piece.box;
        struct door door = {
            contact->piece.seed, box_long_side(box),
            !grid_open(&outline->main, contact->piece.seed.x, contact->piece.seed.y)};
        if (door.blind && is_pocket(contact, corridor)) {
            pockets += is_first_of_region(contact) && contact->region.size < corridor * corridor
                           ? contact->region.size
                           : 0;
            continue;
        }
        outline_add_door(outline, door);
        open += contact->piece.size;
        behind_doors += is_first_of_region(contact) ? contact->region.size : 0;
    }
    outline->inner_floor -= pockets;
    outline->enclosure = contacts->count == MAX_CONTACTS ? 0 : 1 - (double)open / (double)rim_size;
    outline->door_share = (double)behind_doors / (double)(outline->inner_floor + 1);
}

bool outline_find(struct outline *outline, const struct grid *floor, const struct body *body,
                  int reach, struct error *error)
{
    struct grid inner = {0}, rest = {0}, rim = {0};
    struct contacts contacts = {0};
    struct component largest = {0};
    int64_t rim_size = 0;
    *outline = (struct outline){.box = body->box};
    bool ok = find_inside(&inner, &rim, body, reach, error) &&
              grid_copy(&outline->outside, &inner, error);
    if (ok) {
        rim_size = set_count(&rim, body->box);
        set_invert(&outline->outside);
        set_intersect(&inner, floor);
        set_intersect(&rim, floor);
        outline->inner_floor = set_count(&inner, body->box);
    }
    ok = ok && list_contacts(&rim, &contacts, error) && grid_copy(&rest, &inner, error) &&
         find_regions(&rest, &contacts, &largest, error) &&
         grid_create_like(&outline->main, floor, error) &&
         component_move(&inner, &outline->main, largest.seed, false, &largest, error);
    if (ok) {
        add_doors(outline, &contacts, body->corridor, rim_size);
        outline->share = (double)largest.size / (double)(outline->inner_floor + 1);
    }
    grid_destroy(&inner);
    grid_destroy(&rest);
    grid_destroy(&rim);
    free(contacts.items);
    return ok;
}
