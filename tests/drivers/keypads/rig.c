/* A Nano in simavr, wired as pins.h says, for nano.py to load. Time passes only in rig_run. */
#include <avr_eeprom.h>
#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "pins.h"

#define HZ 16000000
#define ROWS 4
#define COLUMNS 3
#define PINS 14
#define BYTES_A_MS 3 /* a little under 38400 baud */
#define PINB 0x23    /* each followed by its DDR and its PORT */
#define PIND 0x29
#define UCSR0A 0xC0
#define UBRR0L 0xC4
#define SPARE_FLASH 0x7000

static const int rows[ROWS] = ROW_PINS, columns[COLUMNS] = COLUMN_PINS;

struct rig {
    /* nano.py reads and writes these. */
    uint8_t *flash, *eeprom;
    uint32_t closed; /* contacts, a bit each in reading order */
    uint32_t beeper_edges, shorts, lamp, baud, said_count;
    uint8_t said[4096];

    avr_t *avr;
    int64_t cycles_owed;
};

static bool bit(struct rig *rig, int pin, int offset) {
    return rig->avr->data[(pin < 8 ? PIND : PINB) + offset] >> (pin & 7) & 1;
}

static bool is_output(struct rig *rig, int pin) { return bit(rig, pin, 1); }

static bool is_set(struct rig *rig, int pin) { return bit(rig, pin, 2); }

/* Current runs either way through any closed contact, which is where ghosts come from. */
static unsigned joined_to(struct rig *rig, int pin) {
    unsigned net = 1 << pin, before = 0;
    while (rig->closed && net != before) {
        before = net;
        for (int key = 0; key < ROWS * COLUMNS; key++) {
            unsigned ends = 1 << rows[key / COLUMNS] | 1 << columns[key % COLUMNS];
            if (rig->closed >> key & 1 && net & ends) net |= ends;
        }
    }
    return net;
}

/* A pin that floats reads low, so a missing pull-up shows. */
static bool level(struct rig *rig, int pin) {
    bool low = false, high = false, pulled_up = false;
    for (unsigned net = joined_to(rig, pin); net; net &= net - 1) {
        int other = __builtin_ctz(net);
        low |= is_output(rig, other) && !is_set(rig, other);
        high |= is_output(rig, other) && is_set(rig, other);
        pulled_up |= is_set(rig, other);
    }
    rig->shorts += low && high;
    return !low && pulled_up;
}

static uint8_t read_pins(avr_t *avr __attribute__((unused)), avr_io_addr_t address, void *rig) {
    uint8_t levels = 0;
    int first = address == PIND ? 0 : 8;
    for (int pin = first; pin < first + 8 && pin < PINS; pin++) {
        levels |= level(rig, pin) << (pin - first);
    }
    return levels;
}

static void on_byte(avr_irq_t *irq __attribute__((unused)), uint32_t byte, void *param) {
    struct rig *rig = param;
    if (rig->said_count < sizeof rig->said) rig->said[rig->said_count++] = byte;
}

static void on_beeper(avr_irq_t *irq, uint32_t high, void *param) {
    struct rig *rig = param;
    rig->beeper_edges += is_output(rig, BEEPER_PIN) && (irq->value & 1) != (high & 1);
}

static void never_wait(avr_t *avr __attribute__((unused)),
                       avr_cycle_count_t cycles __attribute__((unused))) {}

static avr_irq_t *uart(struct rig *rig, int which) {
    return avr_io_getirq(rig->avr, AVR_IOCTL_UART_GETIRQ('0'), which);
}

struct rig *rig_new(void) {
    struct rig *rig = calloc(1, sizeof *rig);
    avr_t *avr = rig->avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = HZ;
    avr->sleep = never_wait;
    avr->log = LOG_NONE;
    uint32_t no_flags = 0; /* by default it sleeps in real time, and prints */
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_register_notify(uart(rig, UART_IRQ_OUTPUT), on_byte, rig);
    uint32_t beeper_port = AVR_IOCTL_IOPORT_GETIRQ(BEEPER_PIN < 8 ? 'D' : 'B');
    avr_irq_register_notify(avr_io_getirq(avr, beeper_port, BEEPER_PIN & 7), on_beeper, rig);
    for (int address = PINB; address <= PIND; address += PIND - PINB) {
        avr->io[AVR_DATA_TO_IO(address)].r.c = read_pins;
        avr->io[AVR_DATA_TO_IO(address)].r.param = rig;
    }
    avr_eeprom_desc_t eeprom = {.size = avr->e2end + 1};
    avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &eeprom);
    rig->flash = avr->flash;
    rig->eeprom = eeprom.ee;
    return rig;
}

void rig_reset(struct rig *rig, uint32_t start) {
    rig->avr->reset_pc = start;
    avr_reset(rig->avr);
    /* Or simavr checks D2 and D3 at every cycle that they are low, for interrupts nobody uses. */
    for (int which = 0; which < 2; which++) avr_extint_set_strict_lvl_trig(rig->avr, which, 0);
}

/* Gives how many of the bytes there was time to send, or -1 if the chip has crashed. */
int rig_run(struct rig *rig, int ms, const uint8_t *bytes, int count) {
    avr_t *avr = rig->avr;
    int sent = 0;
    while (ms--) {
        for (int each = 0; each < BYTES_A_MS && sent < count; each++) {
            avr_raise_irq(uart(rig, UART_IRQ_INPUT), bytes[sent++]);
        }
        for (rig->cycles_owed += HZ / 1000; rig->cycles_owed > 0;) {
            avr_cycle_count_t before = avr->cycle;
            int state = avr_run(avr);
            if (state != cpu_Running && state != cpu_Sleeping) return -1;
            rig->cycles_owed -= avr->cycle > before ? avr->cycle - before : 1;
        }
    }
    rig->lamp = is_output(rig, LAMP_PIN) && is_set(rig, LAMP_PIN);
    int divisor = avr->data[UBRR0L] + 256 * avr->data[UBRR0L + 1] + 1;
    rig->baud = HZ / (avr->data[UCSR0A] & 2 ? 8 : 16) / divisor;
    return sent;
}

/* Sends the program into a loop with no way out. */
void rig_hang(struct rig *rig, bool interrupts_off) {
    static const uint8_t cli_and_loop[] = {0xF8, 0x94, 0x00, 0x00, 0xFE, 0xCF};
    avr_t *avr = rig->avr;
    while (avr->state != cpu_Running || !avr->sreg[S_I] || avr->interrupts.running_ptr) {
        avr_run(avr);
    }
    memcpy(avr->flash + SPARE_FLASH, cli_and_loop, sizeof cli_and_loop);
    avr->pc = SPARE_FLASH + (interrupts_off ? 0 : 2);
}

void rig_free(struct rig *rig) {
    avr_terminate(rig->avr);
    free(rig);
}
