#include "formats.h"

static kry_result attestation(const workload *load, kry_report *report, bytes input) {
    return kry_verify_attestation(load->work.at, load->work.len, report, load->outs, input.at, input.len, NULL);
}

static kry_result attestation_stream(const workload *load, kry_report *report, bytes input) {
    const size_t piece = 64 << 10;
    kry_attestation_stream stream;
    kry_attestation_init(&stream, load->work.at, load->work.len, NULL);
    for (size_t at = 0; at < input.len; at += piece) {
        size_t len = input.len - at < piece ? input.len - at : piece;
        kry_attestation_update(&stream, load->work.at, load->work.len, input.at + at, len);
    }
    return kry_attestation_final(&stream, load->work.at, load->work.len, report, load->outs);
}

static kry_result authorship(const workload *load, kry_report *report, bytes input) {
    return kry_verify_signed_attestation(load->work.at, load->work.len, report, NULL, input.at, input.len, &load->proof,
                                         NULL);
}

static kry_result registry(const workload *load, kry_report *report, bytes input) {
    return kry_verify_registry(load->work.at, load->work.len, report, load->outs, input.at, input.len, NULL);
}

/* Enough for any proof or registry of the workloads. A call touches only what it needs. */
static size_t ample_workspace(size_t input_len) { return 4 * input_len + (1u << 20); }

static bool prepare_ed25519(const workload *load) {
    return kry_ed25519_prepare(load->prepared.at, load->prepared.len, load->reports, load->key);
}

static kry_result pdr(const workload *load, kry_report *report, bytes input) {
    return kry_verify_pdr(report, load->outs, input.at, input.len, load->key, NULL);
}

static kry_result pdr_prepared(const workload *load, kry_report *report, bytes input) {
    return kry_verify_pdr_prepared(load->prepared.at, load->prepared.len, report, load->outs, input.at, input.len,
                                   NULL);
}

static bool notary_set(const workload *load) {
    return kry_notary_cache_init(load->cache.at, load->cache.len, load->reports) &&
           kry_notary_keys_init(load->trusted.at, load->trusted.len, load->reports, load->keys, load->key_count);
}

static kry_result pdr_cached(const workload *load, kry_report *report, bytes input) {
    return kry_verify_pdr_cached(load->cache.at, report, load->outs, input.at, input.len, load->trusted.at,
                                 load->trusted.len, NULL);
}

static kry_result pdr_batch(const workload *load) {
    return kry_verify_pdr_batch(load->prepared.at, load->prepared.len, load->reports, load->outs, load->inputs.at,
                                load->inputs.len, load->lengths, load->count, NULL);
}

static kry_result nep413(const workload *load, kry_report *report, bytes input) {
    return kry_verify_nep413_json(report, load->outs, input.at, input.len, load->key, load->recipient.at,
                                  load->recipient.len, NULL);
}

static kry_result nep413_prepared(const workload *load, kry_report *report, bytes input) {
    return kry_verify_nep413_prepared(load->prepared.at, load->prepared.len, report, load->outs, input.at, input.len,
                                      load->recipient.at, load->recipient.len, NULL);
}

static kry_result nep413_batch(const workload *load) {
    return kry_verify_nep413_batch(load->prepared.at, load->prepared.len, load->reports, load->outs, load->inputs.at,
                                   load->inputs.len, load->lengths, load->count, load->recipient.at,
                                   load->recipient.len, NULL);
}

static kry_result merkle(const workload *load, kry_report *report, bytes input) {
    return kry_verify_merkle_json(report, load->outs, input.at, input.len, load->root.at, load->size);
}

static bool prepare_es256(const workload *load, kry_key_use key_use) {
    return kry_es256_prepare(load->prepared.at, load->prepared.len, load->reports, load->jwks.at, load->jwks.len,
                             load->kid.at, load->kid.len, key_use);
}

static bool prepare_receipts(const workload *load) { return prepare_es256(load, KRY_KEY_USE_RECEIPTS); }

static kry_result receipt(const workload *load, kry_report *report, bytes input) {
    return kry_verify_receipt(load->work.at, load->work.len, report, load->outs, input.at, input.len, load->jwks.at,
                              load->jwks.len, &load->receipt);
}

static kry_result receipt_prepared(const workload *load, kry_report *report, bytes input) {
    return kry_verify_receipt_prepared(load->prepared.at, load->prepared.len, load->work.at, load->work.len, report,
                                       load->outs, input.at, input.len, load->jwks.at, load->jwks.len, &load->receipt);
}

static bool issuer_set(const workload *load) {
    return kry_issuer_cache_init(load->cache.at, load->cache.len, load->reports) &&
           kry_issuer_keys_init(load->trusted.at, load->trusted.len, load->reports, load->jwks.at, load->jwks.len);
}

static kry_result receipt_cached(const workload *load, kry_report *report, bytes input) {
    return kry_verify_receipt_cached(load->cache.at, load->work.at, load->work.len, report, load->outs, input.at,
                                     input.len, load->trusted.at, load->trusted.len, &load->receipt);
}

static kry_result receipt_batch(const workload *load) {
    return kry_verify_receipt_batch(load->prepared.at, load->prepared.len, load->work.at, load->work.len,
                                    load->reports, load->outs, load->inputs.at, load->inputs.len, load->lengths,
                                    load->count, load->jwks.at, load->jwks.len, &load->receipt);
}

static bool prepare_webhooks(const workload *load) { return prepare_es256(load, KRY_KEY_USE_WEBHOOKS); }

static kry_result webhook(const workload *load, kry_report *report, bytes body) {
    (void)body;
    return kry_verify_webhook(report, load->outs, &load->delivery, load->jwks.at, load->jwks.len, load->now);
}

static kry_result webhook_prepared(const workload *load, kry_report *report, bytes body) {
    (void)body;
    return kry_verify_webhook_prepared(load->prepared.at, load->prepared.len, report, load->outs, &load->delivery,
                                       load->jwks.at, load->jwks.len, load->now);
}

static kry_result packet(const workload *load, kry_report *report, bytes input) {
    static kry_packet out;
    (void)input;
    return kry_verify_packet(load->work.at, load->work.len, report, &out, NULL, NULL, 0, load->entries,
                             load->entries_len, (int64_t)load->now);
}

const format formats[] = {
    {.name = "attestation", .plain = attestation, .reader = attestation_stream,
     .workspace_size = kry_attestation_workspace_size},
    {.name = "authorship", .plain = authorship, .workspace_size = ample_workspace},
    {.name = "registry", .plain = registry, .workspace_size = ample_workspace},
    {.name = "pdr", .plain = pdr, .prepared = pdr_prepared, .batch = pdr_batch,
     .make_set = notary_set, .cached = pdr_cached,
     .prepare = prepare_ed25519, .prepared_size = kry_ed25519_prepared_size},
    {.name = "nep413", .plain = nep413, .prepared = nep413_prepared, .batch = nep413_batch,
     .prepare = prepare_ed25519, .prepared_size = kry_ed25519_prepared_size},
    {.name = "merkle", .plain = merkle},
    {.name = "receipt", .plain = receipt, .prepared = receipt_prepared, .batch = receipt_batch,
     .make_set = issuer_set, .cached = receipt_cached,
     .prepare = prepare_receipts, .prepared_size = kry_es256_prepared_size,
     .workspace_size = kry_receipt_workspace_size},
    {.name = "webhook", .plain = webhook, .prepared = webhook_prepared,
     .prepare = prepare_webhooks, .prepared_size = kry_es256_prepared_size},
    {.name = "packet", .plain = packet},
    {0},
};
